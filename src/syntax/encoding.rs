//! Turns bytes into text, however they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, UTF_8, UTF_16BE, UTF_16LE};

/// How a file was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    charset: &'static encoding_rs::Encoding,
    bom: bool,
}

impl Default for Encoding {
    fn default() -> Self {
        Self { charset: UTF_8, bom: false }
    }
}

impl Encoding {
    /// Never replaces a byte that it can't read: that is an error.
    pub(crate) fn decode(bytes: Vec<u8>) -> Result<(String, Self), String> {
        if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
            return Err("the file is UTF-32: save it as UTF-8".to_owned());
        }
        if let Some((charset, bom_length)) = encoding_rs::Encoding::for_bom(&bytes) {
            return Self { charset, bom: true }.read(&bytes[bom_length..]);
        }
        let start = &bytes[..bytes.len().min(1024)];
        if start.iter().filter(|&&byte| byte == 0).count() * 4 > start.len() {
            return Err(
                "the file is not text, or is UTF-16 without a BOM: save it as UTF-8".to_owned()
            );
        }
        match String::from_utf8(bytes) {
            Ok(text) => Ok((text, Self::default())),
            Err(error) => {
                Self { charset: guess(error.as_bytes()), bom: false }.read(error.as_bytes())
            }
        }
    }

    fn read(self, bytes: &[u8]) -> Result<(String, Self), String> {
        let (text, damaged) = self.charset.decode_without_bom_handling(bytes);
        if !damaged {
            return Ok((text.into_owned(), self));
        }
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = 1 + sound.matches('\n').count().max(sound.matches('\r').count());
        Err(format!("line {line} holds bytes that are not {}", self.name()))
    }

    /// None if the encoding has no bytes for a character of `text`.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.bom { format!("\u{feff}{text}") } else { text.to_owned() };
        // encoding_rs reads UTF-16 but does not write it.
        if self.charset == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.charset == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lossy) = self.charset.encode(&text);
        (!lossy).then(|| bytes.into_owned())
    }

    /// The name of an encoding that had to be guessed.
    pub(super) fn legacy_name(self) -> Option<&'static str> {
        (!self.bom && self.charset != UTF_8).then(|| self.name())
    }

    fn name(self) -> &'static str {
        // The web's EUC-KR is what Windows, and so most of its users, call CP949.
        if self.charset == EUC_KR { "CP949 (EUC-KR)" } else { self.charset.name() }
    }
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    const SAMPLE: usize = 1 << 16;
    let first = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(16);
    let sample = &bytes[first..bytes.len().min(first + SAMPLE)];

    // UTF-8 with a damaged byte must not be read as something else from start to end.
    let (mut sound, mut damaged) = (0, 0);
    for chunk in sample.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    if sound > 3 * damaged {
        return UTF_8;
    }

    // A word or two is too little for the detector, and most users of these problems are Korean.
    let (korean, damaged) = EUC_KR.decode_without_bom_handling(sample);
    let common_hangul = sample.iter().filter(|byte| !byte.is_ascii()).count()
        == 2 * korean.chars().filter(|c| ('가'..='힣').contains(c)).count();
    if common_hangul && !damaged {
        return EUC_KR;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, first + sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}
