//! The lanes in AVX2 registers. This is the only `unsafe` code of the search, for two reasons:
//!
//! - An AVX2 instruction may run only on a processor that has it. Each one here needs an [`Avx2`]
//!   value, and only [`Avx2::detect`] makes one. None of them touches memory.
//! - A [`Vector`] and a register are transmuted into each other. Both are 32 bytes of any value.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::lanes::{Lanes, SQUARE, Vector};

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }
}

// SAFETY, for every block: `self` proves that the processor has AVX2.
impl Lanes for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn equal(self, a: Vector, b: Vector) -> Vector {
        bytes(unsafe { _mm256_cmpeq_epi8(register(a), register(b)) })
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        bytes(unsafe { _mm256_or_si256(register(a), register(b)) })
    }

    #[inline(always)]
    fn clear(self, a: Vector, mask: Vector) -> Vector {
        bytes(unsafe { _mm256_andnot_si256(register(mask), register(a)) })
    }

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        bytes(unsafe { _mm256_blendv_epi8(register(no), register(yes), register(mask)) })
    }

    #[inline(always)]
    fn increment(self, a: Vector, mask: Vector) -> Vector {
        bytes(unsafe { _mm256_sub_epi8(register(a), register(mask)) })
    }

    #[inline(always)]
    fn is_zero(self, a: Vector) -> bool {
        unsafe { _mm256_testz_si256(register(a), register(a)) != 0 }
    }

    #[inline(always)]
    fn sum(self, a: Vector) -> u32 {
        unsafe {
            let quarters = _mm256_sad_epu8(register(a), _mm256_setzero_si256());
            let halves = _mm256_add_epi64(quarters, _mm256_bsrli_epi128::<8>(quarters));
            (_mm256_extract_epi32::<0>(halves) + _mm256_extract_epi32::<4>(halves)) as u32
        }
    }

    #[inline(always)]
    fn transpose(self, rows: [Vector; SQUARE]) -> [Vector; SQUARE] {
        // A perfect shuffle rotates the eight bits of a cell's place in its square by one, so four
        // of them swap its row with its column.
        self.shuffle(self.shuffle(self.shuffle(self.shuffle(rows))))
    }
}

impl Avx2 {
    /// Interleaves the upper half of each square with its lower half, byte by byte.
    #[inline(always)]
    fn shuffle(self, rows: [Vector; SQUARE]) -> [Vector; SQUARE] {
        let mut mixed = rows;
        for i in 0..SQUARE / 2 {
            let (upper, lower) = (register(rows[i]), register(rows[SQUARE / 2 + i]));
            // SAFETY: `self` proves that the processor has AVX2.
            mixed[2 * i] = bytes(unsafe { _mm256_unpacklo_epi8(upper, lower) });
            mixed[2 * i + 1] = bytes(unsafe { _mm256_unpackhi_epi8(upper, lower) });
        }
        mixed
    }
}

#[inline(always)]
fn register(bytes: Vector) -> __m256i {
    // SAFETY: any 32 bytes are a valid register.
    unsafe { transmute(bytes) }
}

#[inline(always)]
fn bytes(register: __m256i) -> Vector {
    // SAFETY: a register is 32 initialised bytes.
    unsafe { transmute(register) }
}
