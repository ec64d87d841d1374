//! The stack of a Windows program, whose size is written in the program's file.

use std::path::Path;
use std::{fs, io};

use crate::process::STACK_SIZE;

/// Gives `binary` the stack of the judge, whichever linker made it. Any other file is left alone.
pub(super) fn enlarge(binary: &Path) -> io::Result<()> {
    let Ok(mut bytes) = fs::read(binary) else { return Ok(()) };
    match size_field(&mut bytes) {
        Some(size) if u32::from_le_bytes(*size) < STACK_SIZE => *size = STACK_SIZE.to_le_bytes(),
        _ => return Ok(()),
    }
    fs::write(binary, bytes)
}

/// `SizeOfStackReserve` of the PE format. In a 64-bit program this is its lower half.
fn size_field(file: &mut [u8]) -> Option<&mut [u8; 4]> {
    const HEADER_OFFSET_AT: usize = 0x3c;
    const SIZE_AT: usize = 96;
    let offset = file.get(HEADER_OFFSET_AT..).filter(|_| file.starts_with(b"MZ"))?.first_chunk()?;
    let offset = u32::from_le_bytes(*offset) as usize;
    let header = file.get_mut(offset..).filter(|header| header.starts_with(b"PE\0\0"))?;
    header.get_mut(SIZE_AT..)?.first_chunk_mut()
}
