//! Unpacks a zip into a temporary folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::names::{is_passed_over, readable};
use crate::process::TempFolder;
use crate::text::composed;

/// What the zips of one run may still unpack. A zip gets at most half, to leave room for the next.
pub(super) struct Room {
    bytes: u64,
    files: usize,
}

impl Room {
    pub(super) const WHOLE: Self = Self { bytes: 1 << 30, files: 100_000 };
}

pub(super) fn unpack(path: &Path, room: &mut Room) -> io::Result<TempFolder> {
    const DEEPEST: usize = 32;
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let (mut files, mut folders, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
    let names = (0..zip.len()).map(|index| Ok(zip.by_index_data(index)?.name_raw().to_vec()));
    for (index, name) in readable(names.collect::<io::Result<_>>()?).into_iter().enumerate() {
        // Windows may write backslashes, and macOS takes a Korean syllable apart.
        let name = composed(&name).replace('\\', "/");
        // Without its root and its `..`, a name can't lead out of the folder.
        let parts = Path::new(&name).components().filter(|it| matches!(it, Component::Normal(_)));
        let kept: PathBuf =
            parts.clone().take(DEEPEST).take_while(|it| !is_passed_over(it.as_os_str())).collect();
        if name.ends_with('/') || kept.iter().count() < parts.count().max(1) {
            folders.push(kept);
        } else {
            bytes = bytes.saturating_add(zip.by_index_data(index)?.size());
            files.push((index, kept));
        }
    }
    folders.dedup();
    let (count, most_bytes, most_files) =
        (files.len() + folders.len(), room.bytes / 2, room.files / 2);
    if bytes > most_bytes || count > most_files {
        let mib = most_bytes >> 20;
        return Err(io::Error::other(format!(
            "it holds more than {mib} MiB or {most_files} files"
        )));
    }
    (room.bytes, room.files) = (room.bytes - bytes, room.files - count);

    let scratch = TempFolder::new()?;
    folders.iter().try_for_each(|folder| fs::create_dir_all(scratch.path().join(folder)))?;
    for (index, name) in files {
        let (entry, mut path) = (zip.by_index(index)?, scratch.path().join(name));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        if path.exists() {
            path.as_mut_os_string().push(format!(" ({index})"));
        }
        let size = entry.size();
        if io::copy(&mut entry.take(size + 1), &mut File::create_new(path)?)? > size {
            return Err(io::Error::other("a file in it is larger than its header says"));
        }
    }
    Ok(scratch)
}
