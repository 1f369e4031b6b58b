// How qixel.html holds its files: five characters for four bytes, where base64 takes a third more.

/** From "%" on, without those that mean something in a script's string or in HTML. */
const DIGITS = Uint8Array.from({ length: 88 }, (_, index) => 37 + index).filter(
  (code) => !"<\\`".includes(String.fromCharCode(code)),
);

export function toBase85(bytes) {
  const words = new Uint32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  const text = new Uint8Array(5 * words.length);
  words.forEach((word, index) => {
    for (let place = 4; place >= 0; place -= 1, word = Math.floor(word / 85)) {
      text[5 * index + place] = DIGITS[word % 85];
    }
  });
  return new TextDecoder().decode(text);
}

/** An address from which the `length` bytes in `text` can be fetched. */
export function addressOfBase85(text, length) {
  const values = new Uint8Array(128);
  DIGITS.forEach((code, value) => (values[code] = value));
  const words = new Uint32Array(text.length / 5);
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let place = 0; place < 5; place += 1)
      word = 85 * word + values[text.charCodeAt(at + place)];
    words[at / 5] = word;
  }
  return URL.createObjectURL(new Blob([new Uint8Array(words.buffer, 0, length)]));
}
