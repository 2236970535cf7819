//! A built program as HTML, in as few bytes as will do. `page/data.js` reads it back.

use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::Result;

/// Wraps what wasm-bindgen made of a program, with the licence notices of all that is in it.
pub fn to_html(wasm: &[u8], glue: &str, notices: &str) -> Result<String> {
    if ["</script", "<!--"].iter().any(|markup| glue.to_lowercase().contains(markup)) {
        return Err("the program's JavaScript bindings hold `</script` or `<!--`".into());
    }
    let (wasm, notices) = (base85(&lzma(wasm)?), turnery_web::escaped(notices));
    Ok(format!(
        "<script class=\"wasm\" type=\"application/octet-stream\">{wasm}</script>\n\
         <script type=\"module\">\n{glue}\nturneryHost.boot(__wbg_init);\n</script>\n\
         <pre id=\"licences\" hidden>\n{notices}</pre>\n"
    ))
}

/// With the only settings that `page/lzma.js` reads.
fn lzma(bytes: &[u8]) -> Result<Vec<u8>> {
    let options = LzmaOptions { lc: 3, lp: 0, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

/// Five digits for every four bytes, padded with zeros. A `<` could end the element, so `~` stands for it.
fn base85(bytes: &[u8]) -> String {
    let digits = |chunk: &[u8]| {
        let word = u32::from_be_bytes(std::array::from_fn(|place| chunk.get(place).copied().unwrap_or(0)));
        [4, 3, 2, 1, 0].map(|power| char::from(b'(' + (word / 85_u32.pow(power) % 85) as u8))
    };
    bytes.chunks(4).flat_map(digits).collect::<String>().replace('<', "~")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_stay_text() {
        assert!(to_html(b"", "", "</pre><b>").unwrap().contains("&lt;/pre&gt;&lt;b&gt;"));
    }

    #[test]
    fn glue_that_would_end_its_element_is_refused() {
        assert!(to_html(b"", "const tag = '</SCRIPT>';", "").is_err());
    }

    #[test]
    fn digits_count_from_a_parenthesis_and_skip_the_start_of_a_tag() {
        assert_eq!(base85(&(2 * 85 * 85 + 20 * 85 + 84_u32).to_be_bytes()), "((*~|");
    }
}
