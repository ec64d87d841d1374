//! The one hash whose values outlive a run.

/// 64-bit FNV-1a. Seeds, shards and links in reports come from it, so it must never change.
pub(crate) fn stable_hash(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
