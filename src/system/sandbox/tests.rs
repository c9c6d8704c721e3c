use std::{fs, path::Path};

use super::*;

/// A root that holds `a/cv.txt`, and beside it a folder `root-private` that holds `secret.txt`.
fn folders() -> (tempfile::TempDir, Sandbox) {
    let top = tempfile::tempdir().unwrap();
    for (folder, name) in [("root/a", "cv.txt"), ("root-private", "secret.txt")] {
        fs::create_dir_all(top.path().join(folder)).unwrap();
        fs::write(top.path().join(folder).join(name), name).unwrap();
    }
    let sandbox = Sandbox::open(&top.path().join("root")).unwrap();
    (top, sandbox)
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let tree = sandbox.walk(&SandboxPath::default(), Depth::All).unwrap();
    tree.entries.iter().map(|it| it.place.to_string()).collect()
}

fn assert_denied(sandbox: &Sandbox, paths: &[impl AsRef<Path>]) {
    for path in paths.iter().map(AsRef::as_ref) {
        let error = sandbox.locate(path).unwrap_err();
        assert_eq!(error.code(), Code::AccessDenied, "{path:?}");
    }
}

#[test]
fn every_spelling_of_a_path_inside_leads_to_one_place() {
    let (top, sandbox) = folders();
    for path in [
        Path::new("a/cv.txt"),
        Path::new("./a//../a/cv.txt"),
        &top.path().join("root/a/cv.txt"),
    ] {
        assert_eq!(sandbox.locate(path).unwrap().to_string(), "a/cv.txt");
    }
    for path in [Path::new(""), Path::new("a/.."), sandbox.root()] {
        assert_eq!(sandbox.locate(path).unwrap().to_string(), ".");
    }
}

#[test]
fn a_path_outside_is_refused_whether_or_not_it_exists() {
    let (top, sandbox) = folders();
    let absolute = ["root-private/secret.txt", "root/../root-private", "gone"]
        .map(|path| top.path().join(path));
    assert_denied(&sandbox, &absolute);
    let relative = ["..", "a/../../root-private/secret.txt", "new/../../gone"];
    assert_denied(&sandbox, &relative);
}

#[test]
fn what_is_withheld_can_be_neither_named_nor_listed() {
    let (top, mut sandbox) = folders();
    for path in ["root/a", "root/.env", "root", "root-private"] {
        sandbox.withhold(&top.path().join(path));
    }
    assert_denied(&sandbox, &["a", "A/cv.txt", ".env", "b/../.env"]);
    let about = sandbox.locate("about.txt").unwrap();
    sandbox.write(&about, b"", IfExists::Keep).unwrap();
    assert_eq!(names(&sandbox), ["about.txt"]);
}

#[test]
fn a_reader_never_sees_half_a_write_and_no_draft_is_left() {
    let (_top, sandbox) = folders();
    let place = sandbox.locate("a/cv.txt").unwrap();
    let write = |byte| {
        sandbox
            .write(&place, &vec![byte; 100_000], IfExists::Replace)
            .unwrap()
    };
    write(0);
    std::thread::scope(|threads| {
        let writer = threads.spawn(|| (1..20).for_each(|byte| assert!(write(byte).replaced)));
        while !writer.is_finished() {
            let seen = sandbox.read(&place, 1 << 20).unwrap();
            assert!(seen == vec![seen[0]; 100_000]);
        }
    });
    assert_eq!(fs::read_dir(sandbox.root().join("a")).unwrap().count(), 1);
}

#[test]
fn of_writers_that_may_not_replace_exactly_one_wins() {
    let (_top, sandbox) = folders();
    let place = sandbox.locate("new/report.md").unwrap();
    let outcomes = std::thread::scope(|threads| {
        let writers =
            [(); 8].map(|()| threads.spawn(|| sandbox.write(&place, b"mine", IfExists::Keep)));
        writers.map(|writer| writer.join().unwrap())
    });
    let errors = outcomes.into_iter().filter_map(Result::err);
    let refusals: Vec<_> = errors.map(|error| error.code()).collect();
    assert_eq!(refusals, [Code::FileExists; 7]);
    assert_eq!(fs::read_dir(sandbox.root().join("new")).unwrap().count(), 1);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_are_followed_only_while_they_stay_inside() {
        let (top, sandbox) = folders();
        let link = |name, target: &Path| symlink(target, sandbox.root().join(name)).unwrap();
        link("near", Path::new("a"));
        link("far", &sandbox.root().join("near/cv.txt"));
        link("out", &top.path().join("root-private"));
        link("dangling", Path::new("../root-private/new.txt"));
        link("loop", Path::new("loop"));
        for path in ["near/cv.txt", "far"] {
            assert_eq!(sandbox.locate(path).unwrap().to_string(), "a/cv.txt");
        }
        let outside = ["out", "out/secret.txt", "dangling", "near/../out/new/file"];
        assert_denied(&sandbox, &outside);
        let error = sandbox.locate("loop").unwrap_err();
        assert!(error.message().contains("loop of links"));
        let listed = ["a", "a/cv.txt", "dangling", "far", "loop", "near", "out"];
        assert_eq!(names(&sandbox), listed);

        sandbox.delete(Path::new("far")).unwrap();
        assert!(sandbox.root().join("a/cv.txt").exists() && !sandbox.root().join("far").exists());
    }

    #[test]
    fn a_link_that_is_swapped_in_after_the_check_leads_nowhere() {
        let (top, sandbox) = folders();
        let [folder, secret, new] =
            ["b", "b/secret.txt", "b/new.txt"].map(|path| sandbox.locate(path).unwrap());
        symlink("../root-private", sandbox.root().join("b")).unwrap();
        assert!(sandbox.read(&secret, 100).is_err());
        assert!(sandbox.walk(&folder, Depth::Top).is_err());
        assert!(sandbox.write(&new, b"", IfExists::Replace).is_err());
        let private = fs::read_dir(top.path().join("root-private")).unwrap();
        assert_eq!(private.count(), 1);
    }

    #[test]
    fn a_private_file_stays_private_and_a_protected_one_stays() {
        let (_top, sandbox) = folders();
        let [source, copy] = ["a/cv.txt", "copy.txt"].map(|path| sandbox.locate(path).unwrap());
        let set_mode = |mode| {
            fs::set_permissions(sandbox.absolute(&source), fs::Permissions::from_mode(mode))
                .unwrap()
        };
        set_mode(0o600);
        sandbox.write(&source, b"new", IfExists::Replace).unwrap();
        sandbox.copy(&source, &copy, 100, IfExists::Keep).unwrap();
        let copied = fs::metadata(sandbox.absolute(&copy)).unwrap();
        assert_eq!(copied.permissions().mode() & 0o777, 0o600);

        set_mode(0o400);
        let error = sandbox.write(&source, b"", IfExists::Replace).unwrap_err();
        assert_eq!(error.code(), Code::PermissionDenied);
    }
}
