//! The header, which every version of the format keeps.

use super::{Field, Reader, Writer, fields};
use crate::Error;

const MAGIC: [u8; 4] = *b"BNCY";
/// Raise it when the lasting section changes, and go on reading every older one.
const VERSION: u32 = 1;
/// The checksum covers all that follows it.
const SUMMED_FROM: usize = MAGIC.len() + u32::WIDTH;

struct Header {
    magic: [u8; 4],
    checksum: u32,
    /// Of the whole snapshot.
    length: u64,
    version: u32,
}

fields!(Header { magic, checksum, length, version });

pub(super) const HEADER: usize = Header::WIDTH;

/// Fills in the header of a snapshot that is otherwise whole.
pub(super) fn seal(bytes: &mut [u8]) {
    let header = Header { magic: MAGIC, checksum: 0, length: bytes.len() as u64, version: VERSION };
    Writer::new(bytes).put(&header);
    let checksum = crc32(&bytes[SUMMED_FROM..]);
    Writer::new(bytes).put(&Header { checksum, ..header });
}

/// What follows the header, up to the snapshot's end.
pub(super) fn open(bytes: &[u8]) -> Result<Reader<'_>, Error> {
    if bytes.iter().zip(&MAGIC).any(|(byte, magic)| byte != magic) {
        return Err(Error::SnapshotCorrupt);
    }
    let header: Header = Reader(bytes).take().ok_or(Error::SnapshotCutShort)?;
    let whole = usize::try_from(header.length).ok().and_then(|length| bytes.get(..length));
    let whole = whole.ok_or(Error::SnapshotCutShort)?;
    if whole.len() < HEADER || crc32(&whole[SUMMED_FROM..]) != header.checksum {
        return Err(Error::SnapshotCorrupt);
    }
    match header.version {
        0 => Err(Error::SnapshotCorrupt),
        VERSION => Ok(Reader(&whole[HEADER..])),
        _ => Err(Error::SnapshotTooNew),
    }
}

/// The CRC-32 of zip and PNG.
fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    static REMAINDERS: [u32; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < table.len() {
            let (mut rest, mut bit) = (byte as u32, 0);
            while bit < u8::BITS {
                rest = (rest >> 1) ^ ((rest & 1) * POLYNOMIAL);
                bit += 1;
            }
            table[byte] = rest;
            byte += 1;
        }
        table
    };
    !bytes.iter().fold(!0, |rest, &byte| (rest >> 8) ^ REMAINDERS[usize::from(rest as u8 ^ byte)])
}

#[test]
fn the_checksum_is_the_standard_one() {
    assert_eq!(crc32(b"123456789"), 0xcbf4_3926);
}
