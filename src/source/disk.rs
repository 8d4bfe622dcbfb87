//! Reads text files in whatever encoding they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The largest source or lesson file that is read.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// Where a file is stored, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnDisk {
    /// Its path.
    pub path: PathBuf,
    /// Its encoding.
    pub encoding: &'static Encoding,
}

/// Reads a file as text, without its byte order mark.
pub fn read_text(path: &Path) -> io::Result<(String, OnDisk)> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    Ok((text.into_owned(), OnDisk { path: path.to_owned(), encoding }))
}
