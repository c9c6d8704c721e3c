//! Resolves a path that a caller wrote to one under the root. Nothing outside the root is looked
//! at, so a refusal does not tell what exists there.

use std::{
    fmt,
    path::{Component, MAIN_SEPARATOR, Path, PathBuf},
};

use jobfit_base::error::{Code, Error, Result};

use super::Sandbox;
use crate::config::resolve_path;

const MAX_LINKS: usize = 40;
const MAX_PATH_BYTES: usize = 4096;

/// A path from the root, without `..`. It need not exist.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SandboxPath(pub(super) PathBuf);

impl SandboxPath {
    pub fn is_root(&self) -> bool {
        self.0.as_os_str().is_empty()
    }

    /// The rest of this path after `folder`.
    pub fn below(&self, folder: &Self) -> &Path {
        self.0.strip_prefix(&folder.0).unwrap_or(&self.0)
    }

    /// Whether this is `other` or lies below it. Case is ignored, as some file systems do.
    fn is_within(&self, other: &Self) -> bool {
        let mut own = self.0.iter();
        other.0.iter().all(|name| {
            own.next()
                .is_some_and(|found| found.eq_ignore_ascii_case(name))
        })
    }
}

impl AsRef<Path> for SandboxPath {
    fn as_ref(&self) -> &Path {
        if self.is_root() {
            Path::new(".")
        } else {
            &self.0
        }
    }
}

/// Shows the path with `/` as the separator on every system.
impl fmt::Display for SandboxPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/"))
    }
}

impl Sandbox {
    /// Where `path` leads once symbolic links are followed; a relative one starts from the root. It
    /// is an error if that is outside the root or withheld.
    pub fn locate(&self, path: impl AsRef<Path>) -> Result<SandboxPath> {
        let given = path.as_ref();
        if given.as_os_str().len() > MAX_PATH_BYTES {
            let message = format!("the path is over {MAX_PATH_BYTES} bytes long");
            return Err(Error::invalid(message, "Use a shorter one."));
        }
        let expanded = given.to_str().map(|text| resolve_path(text, Path::new("")));
        let mut rest = expanded.unwrap_or_else(|| given.to_owned());
        let mut place = SandboxPath::default();
        for _ in 0..MAX_LINKS {
            match self.advance(&mut place, &rest) {
                Resolution::Link(target) => rest = target,
                Resolution::Arrived if self.withholds(&place) => return Err(withheld(given)),
                Resolution::Arrived => return Ok(place),
                Resolution::Outside => return Err(self.outside(given)),
            }
        }
        let message = format!("{} is a loop of links", given.display());
        Err(Error::invalid(message, "Name the file itself."))
    }

    /// Moves `place` along `path`, as far as the first link.
    fn advance(&self, place: &mut SandboxPath, mut path: &Path) -> Resolution {
        if let Ok(below) = path
            .strip_prefix(&self.root)
            .or_else(|_| path.strip_prefix(&self.root_as_given))
        {
            (*place, path) = (SandboxPath::default(), below);
        }
        let mut parts = path.components();
        while let Some(part) = parts.next() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if place.0.pop() => {}
                Component::ParentDir | Component::RootDir | Component::Prefix(_) => {
                    return Resolution::Outside;
                }
                Component::Normal(name) => {
                    place.0.push(name);
                    if let Ok(target) = self.dir.read_link_contents(&*place) {
                        place.0.pop();
                        return Resolution::Link(target.join(parts.as_path()));
                    }
                }
            }
        }
        Resolution::Arrived
    }

    pub(super) fn withholds(&self, place: &SandboxPath) -> bool {
        self.withheld.iter().any(|other| place.is_within(other))
    }

    fn outside(&self, given: &Path) -> Error {
        let (given, root) = (given.display(), self.root.display());
        let hint =
            format!("Only what is under {root} can be reached; a relative path starts there.");
        Error::invalid(format!("{given} leads outside the root"), hint)
            .with_code(Code::AccessDenied)
    }
}

enum Resolution {
    Arrived,
    /// The link's target, and after it what is left of the path.
    Link(PathBuf),
    Outside,
}

fn withheld(given: &Path) -> Error {
    let given = given.display();
    let message = format!("{given} belongs to jobfit's own settings or data");
    Error::invalid(message, "No tool can reach it; use another path.").with_code(Code::AccessDenied)
}
