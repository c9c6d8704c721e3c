//! Keeps a pinned, checksummed model file on disk.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text,
};
use sha2::{Digest, Sha256};
use tokio::{io::AsyncWriteExt, time::timeout};

use crate::{
    services::http,
    system::{
        disk,
        progress::{Progress, Task},
    },
};

/// A download may take as long as it needs, but not stand still.
const STALL_TIMEOUT: Duration = Duration::from_secs(120);

/// One file of a model, at one commit of its repository.
#[derive(Clone, Copy)]
pub(super) struct PinnedFile {
    /// The file's folder on a hub: `owner/name/resolve/commit`.
    pub location: &'static str,
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub(super) enum FileState {
    Verified(PathBuf),
    Damaged(PathBuf),
    Absent,
}

impl PinnedFile {
    /// Whether `folder` has an intact copy, under the hub's path or under the bare file name.
    pub fn state(&self, folder: &Path) -> FileState {
        let flat = self.path.rsplit('/').next().unwrap_or(self.path);
        let mut present = vec![folder.join(self.path), folder.join(flat)];
        present.retain(|path| path.is_file());
        match present.iter().find(|path| self.is_verified(path)) {
            Some(verified) => FileState::Verified(verified.clone()),
            None if present.is_empty() => FileState::Absent,
            None => FileState::Damaged(present.remove(0)),
        }
    }

    /// Hashing takes longer than loading the model, so a `.checked` file remembers that this very
    /// file passed.
    fn is_verified(&self, path: &Path) -> bool {
        let stamp = match fs::metadata(path) {
            Ok(file) if file.len() == self.bytes => {
                format!("{} {:?}", self.sha256, last_change(&file))
            }
            _ => return false,
        };
        let stamp_file = path.with_added_extension("checked");
        if fs::read_to_string(&stamp_file).is_ok_and(|saved| saved == stamp) {
            return true;
        }
        let verified = sha256_of(path).is_ok_and(|digest| digest == self.sha256);
        if verified {
            // In a read-only folder the file is simply hashed each time.
            let _ = fs::write(stamp_file, stamp);
        }
        verified
    }

    /// The path of a verified copy in `folder`, which is downloaded from `hub` if there is none.
    /// Processes that start together download it once.
    pub async fn ensure(self, folder: &Path, hub: &str, progress: &Progress) -> Result<PathBuf> {
        let state = async || {
            let folder = folder.to_owned();
            disk::blocking(move || Ok(self.state(&folder))).await
        };
        if let FileState::Verified(path) = state().await? {
            return Ok(path);
        }
        let target = folder.join(self.path);
        let parent = target.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|cause| Error::file("create", parent, &cause))?;
        let _only_downloader = disk::lock(&folder.join("download.lock")).await?;
        match state().await? {
            FileState::Verified(path) => return Ok(path),
            FileState::Damaged(path) => progress.warn(&format!(
                "{} fails its checksum; fetching it again",
                path.display()
            )),
            FileState::Absent => {}
        }

        // Only a verified file gets the real name, so an interrupted download is never loaded.
        let draft = target.with_added_extension("part");
        if let Err(error) = self.download(hub, &draft, progress).await {
            let _ = fs::remove_file(&draft);
            if error.kind() == ErrorKind::Storage {
                return Err(error);
            }
            let (name, cause) = (self.path, error.message());
            let message = format!("cannot download the model's {name}: {cause}");
            return Err(Error::new(ErrorKind::Model, message).with_hint(format!(
                "Check your connection and HF_ENDPOINT. To work offline, put the model's files in \
                 {} or set JOBFIT_MODEL_DIR to a folder that has them.",
                folder.display()
            )));
        }
        if target.exists() {
            // It may be another model that its owner still wants.
            let _ = fs::rename(&target, target.with_added_extension("replaced"));
        }
        fs::rename(&draft, &target).map_err(|cause| Error::file("write", &target, &cause))?;
        Ok(target)
    }

    async fn download(&self, hub: &str, draft: &Path, progress: &Progress) -> Result<()> {
        let refused = |why: String| Error::new(ErrorKind::Model, why);
        let stalled = |_| refused("the download stalled".to_owned());
        let unreachable = |cause| http::failure("the model hub", cause);
        let unwritable = |cause| Error::file("write", draft, &cause);

        let hub = hub.trim_end_matches('/');
        let url = format!("{hub}/{}/{}", self.location, self.path);
        let request = http::open(http::client()?.get(url), |_| true);
        let opened = timeout(STALL_TIMEOUT, request).await.map_err(stalled)?;
        let mut response = opened.map_err(unreachable)?;
        if !response.status().is_success() {
            return Err(refused(format!("the hub answered {}", response.status())));
        }
        let mut file = tokio::fs::File::create(draft).await.map_err(unwritable)?;
        let (mut hasher, mut received) = (Sha256::new(), 0);
        while let Some(part) = timeout(STALL_TIMEOUT, response.chunk())
            .await
            .map_err(stalled)?
            .map_err(unreachable)?
        {
            received += part.len() as u64;
            hasher.update(&part);
            if received > self.bytes {
                break;
            }
            file.write_all(&part).await.map_err(unwritable)?;
            progress.step(Task::Downloading, received, self.bytes);
        }
        if text::hex(&hasher.finalize()) != self.sha256 {
            return Err(refused("what arrived fails its checksum".to_owned()));
        }
        file.flush().await.map_err(unwritable)?;
        file.sync_all().await.map_err(unwritable)
    }
}

/// When the file's inode last changed. Unlike the time of modification, a tool cannot set this
/// back.
#[cfg(unix)]
fn last_change(metadata: &fs::Metadata) -> impl std::fmt::Debug {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn last_change(metadata: &fs::Metadata) -> impl std::fmt::Debug {
    metadata.modified().ok()
}

fn sha256_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 18]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(text::hex(&hasher.finalize())),
            read => hasher.update(&buffer[..read]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_server::{Response, TestServer};

    const FILE: PinnedFile = PinnedFile {
        location: "owner/model/resolve/abc",
        path: "onnx/model.onnx",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    /// An empty folder, and a hub that gives every request this answer.
    fn folder_and_hub(status: u16, body: &'static str) -> (tempfile::TempDir, TestServer) {
        let hub = TestServer::start(move |_| Response::new(status, body));
        (tempfile::tempdir().unwrap(), hub)
    }

    async fn ensure(folder: &Path, hub: &TestServer) -> Result<PathBuf> {
        FILE.ensure(folder, hub.url(), &Progress::default()).await
    }

    #[tokio::test]
    async fn callers_that_start_together_download_once() {
        let (folder, hub) = folder_and_hub(200, "abc");
        let (first, second) =
            tokio::join!(ensure(folder.path(), &hub), ensure(folder.path(), &hub));
        assert_eq!(fs::read(first.unwrap()).unwrap(), b"abc");
        assert!(second.is_ok());
        let paths = Vec::from_iter(hub.requests().into_iter().map(|request| request.path));
        assert_eq!(paths, ["/owner/model/resolve/abc/onnx/model.onnx"]);
    }

    #[tokio::test]
    async fn wrong_short_or_refused_bytes_leave_no_file() {
        for (status, body) in [(200, "abd"), (200, "ab"), (200, "abcd"), (404, "abc")] {
            let (folder, hub) = folder_and_hub(status, body);
            let error = ensure(folder.path(), &hub).await.unwrap_err();
            assert!(error.to_string().contains("JOBFIT_MODEL_DIR"), "{error}");
            assert_eq!(fs::read_dir(folder.path().join("onnx")).unwrap().count(), 0);
        }
    }

    #[tokio::test]
    async fn a_damaged_file_and_an_abandoned_download_are_replaced() {
        let (folder, hub) = folder_and_hub(200, "abc");
        fs::create_dir(folder.path().join("onnx")).unwrap();
        fs::write(folder.path().join("onnx/model.onnx"), "xyz").unwrap();
        fs::write(folder.path().join("onnx/model.onnx.part"), "a").unwrap();
        let path = ensure(folder.path(), &hub).await.unwrap();
        assert_eq!(fs::read(path).unwrap(), b"abc");
    }

    #[cfg(unix)]
    #[tokio::test]
    async fn damage_after_the_check_is_found_even_if_size_and_date_are_kept() {
        let (folder, hub) = folder_and_hub(200, "abc");
        ensure(folder.path(), &hub).await.unwrap();
        let path = ensure(folder.path(), &hub).await.unwrap();
        let modified = path.metadata().unwrap().modified().unwrap();
        // File times advance in ticks.
        tokio::time::sleep(Duration::from_millis(50)).await;
        fs::write(&path, "xyz").unwrap();
        File::open(&path).unwrap().set_modified(modified).unwrap();
        let path = ensure(folder.path(), &hub).await.unwrap();
        assert_eq!(fs::read(path).unwrap(), b"abc");
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn a_full_disk_is_not_blamed_on_the_hub() {
        let (folder, hub) = folder_and_hub(200, "abc");
        fs::create_dir(folder.path().join("onnx")).unwrap();
        std::os::unix::fs::symlink("/dev/full", folder.path().join("onnx/model.onnx.part"))
            .unwrap();
        let error = ensure(folder.path(), &hub).await.unwrap_err();
        assert_eq!(error.hint(), Some("Free some disk space and try again."));
    }

    #[tokio::test]
    async fn a_local_copy_needs_no_hub() {
        let (folder, hub) = folder_and_hub(500, "");
        let copy = folder.path().join("model.onnx");
        fs::write(&copy, "abc").unwrap();
        assert_eq!(ensure(folder.path(), &hub).await.unwrap(), copy);
        assert!(hub.requests().is_empty());
    }
}
