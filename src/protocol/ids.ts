/** 32 characters that are safe in a hostname, a path and an object's name. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** A random id of five bits a character. The default length cannot be guessed. */
export function newId(length = 26): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ALPHABET.charAt(byte % ALPHABET.length)).join("");
}
