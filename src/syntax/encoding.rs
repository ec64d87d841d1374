//! Turns bytes into text, however they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8};
use parking_lot::RwLock;

/// The encoding that `--encoding` names. It applies to every file that the process reads.
static NAMED: RwLock<Option<&'static Encoding>> = RwLock::new(None);

/// Makes `encoding` take the place of the guess, for files that are not UTF-8 and have no BOM.
pub(crate) fn assume(encoding: Option<&'static Encoding>) {
    *NAMED.write() = encoding;
}

#[derive(Debug, thiserror::Error)]
#[error("expected the name of an encoding, such as cp949, shift_jis or windows-1252")]
pub(crate) struct UnknownEncoding;

/// Takes the labels of the WHATWG Encoding Standard, and the code pages that it has no label for.
pub(crate) fn by_name(name: &str) -> Result<&'static Encoding, UnknownEncoding> {
    let label = match &*name.to_lowercase() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" | "ms949" => "euc-kr",
        "cp950" => "big5",
        _ => name,
    };
    // A file in UTF-16 or ISO-2022-JP can be valid UTF-8 too, so naming those would have no effect.
    let encoding = Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible());
    encoding.ok_or(UnknownEncoding)
}

/// How a file was saved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SavedAs {
    encoding: &'static Encoding,
    bom: bool,
    pub(super) guessed: bool,
    /// Whether some bytes were invalid, and became U+FFFD.
    pub(super) damaged: bool,
}

pub(crate) fn decode(bytes: Vec<u8>) -> (String, SavedAs) {
    /// The detector is slow, and this many bytes are plenty for it.
    const SAMPLE: usize = 1 << 16;
    let bom = Encoding::for_bom(&bytes).is_some();
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !bom => return (text, SavedAs::default()),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let guess = || {
        let end = bytes.len().min(Encoding::utf8_valid_up_to(&bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[end.saturating_sub(2 * SAMPLE)..end], end == bytes.len());
        detector.guess(None, Utf8Detection::Deny)
    };
    let named = *NAMED.read();
    let (text, encoding, damaged) = named.unwrap_or_else(guess).decode(&bytes);
    (text.into_owned(), SavedAs { encoding, bom, guessed: !bom && named.is_none(), damaged })
}

impl Default for SavedAs {
    fn default() -> Self {
        Self { encoding: UTF_8, bom: false, guessed: false, damaged: false }
    }
}

impl SavedAs {
    /// None if the encoding has no bytes for a character of `text`.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.bom { format!("\u{feff}{text}") } else { text.to_owned() };
        // encoding_rs reads UTF-16 but does not write it.
        if self.encoding == encoding_rs::UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == encoding_rs::UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lossy) = self.encoding.encode(&text);
        (!lossy).then(|| bytes.into_owned())
    }

    pub(super) fn name(self) -> &'static str {
        // The web's EUC-KR is what Windows, and so most of its users, call CP949.
        if self.encoding == EUC_KR { "CP949 (EUC-KR)" } else { self.encoding.name() }
    }
}
