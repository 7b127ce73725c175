import assert from "node:assert/strict";
import iconv from "iconv-lite";
import { extractFacts } from "../../src/languages/extract-facts";
import { sourceTextOf } from "../../src/languages/source-text";

const TEXT = 'def café():\n    return "naïve"\n';
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const decodeSource = (bytes: Uint8Array) => sourceTextOf("a.py", bytes).text;

describe("a source file's text", () => {
  const forms: Record<string, Buffer> = {
    "UTF-8": Buffer.from(TEXT),
    "a BOM": Buffer.from(`\ufeff${TEXT}`),
    CRLF: Buffer.from(TEXT.replaceAll("\n", "\r\n")),
    "lone CR": Buffer.from(TEXT.replaceAll("\n", "\r")),
    "UTF-16 LE": utf16(`\ufeff${TEXT}`),
    "UTF-16 BE": utf16(`\ufeff${TEXT}`).swap16(),
  };
  for (const [form, bytes] of Object.entries(forms)) it(`reads ${form}`, () => assert.equal(decodeSource(bytes), TEXT));

  for (const [encoding, text] of [
    ["koi8-r", "# -*- coding: koi8-r -*-\nимя = 1\n"],
    ["shift_jis", "#!/usr/bin/env python\n# vim: set fileencoding=shift_jis :\n名前 = 1\n"],
    ["cp1251", "\n# coding=cp1251\nимя = 1\n"],
    ["latin1", "# -*- coding: latin-1-unix -*-\nÃ© = 1\n"],
  ] as const) {
    it(`follows a coding line for ${encoding}`, () => assert.equal(decodeSource(iconv.encode(text, encoding)), text));
  }

  it("passes over a coding line that Python would not follow", () => {
    for (const head of ["x = 1\n# coding: koi8-r\n", "\n\n# coding: koi8-r\n", "# coding: none\n", "# coding: hex\n"]) {
      assert.equal(decodeSource(Buffer.from(head + TEXT)), head + TEXT);
    }
  });

  it("replaces a stray byte in UTF-8 and keeps the rest", () => {
    assert.equal(
      decodeSource(Buffer.concat([Buffer.from("é # "), Buffer.of(0xff), Buffer.from("\nf()")])),
      "é # \ufffd\nf()",
    );
  });

  it("follows a coding line only in a language that has one", () => {
    const bytes = iconv.encode("# coding: koi8-r\nимя\n", "koi8-r");
    assert.match(sourceTextOf("a.rb", bytes).text, /имя/);
    assert.doesNotMatch(sourceTextOf("a.php", bytes).text, /имя/);
  });

  it("says where bytes did not decode, and keeps the names that hold them", async () => {
    const { text, damage } = sourceTextOf("a.py", Buffer.from(`import os\n${TEXT}café()\n`, "latin1"));
    assert.equal(damage, "bytes that are not UTF-8 were replaced, first at line 2 (save it as UTF-8)");
    const facts = await extractFacts("a.py", text);
    assert.equal(facts.errorLine, undefined);
    assert.equal(facts.declarations.find(({ kind }) => kind === "function")?.name, "caf\ufffd");
    assert.equal(sourceTextOf("a.py", Buffer.from("'\ufffd'")).damage, undefined);
  });

  it("reads nothing, and a cut-off UTF-16 character", () => {
    assert.equal(decodeSource(Buffer.alloc(0)), "");
    assert.equal(decodeSource(Buffer.of(0xfe, 0xff, 0, 0x61, 0)), "a");
  });
});
