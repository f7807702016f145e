// The part of the address after '#', as the list of keys and values that the core reads.

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A stray % sign stays as it is.
  }
}

/** URLSearchParams would read the plus sign of 1e+6 as a space. */
export function readAddress(): string[] {
  return location.hash
    .slice(1)
    .split("&")
    .filter(Boolean)
    .flatMap((pair) => {
      const [key = "", ...value] = pair.split("=");
      return [decoded(key), decoded(value.join("="))];
    });
}

export function writeAddress(words: string[], entry: "new" | "same"): void {
  const hash = words
    .map((word, i) => (i === 0 ? "" : i % 2 === 0 ? "&" : "=") + encodeURIComponent(word))
    .join("");
  if (hash === location.hash.slice(1)) return;
  const url = `${location.href.split("#")[0] ?? ""}#${hash}`;
  try {
    if (entry === "new") history.pushState(null, "", url);
    else history.replaceState(null, "", url);
  } catch {
    // A sandboxed frame has no history of its own, and the lab works without one.
  }
}
