// The part of the address after '#', as the list of keys and values that the core reads.

/** Characters. Longer addresses are cut short by mail programs and by some browsers. */
const longestAddress = 100_000;

/** What the browser keeps with an entry of its history, through a reload too. */
interface Kept {
  hash: string;
  words: string[];
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A stray % sign stays as it is.
  }
}

/** URLSearchParams would read the plus sign of 1e+6 as a space. */
export function readAddress(): string[] {
  const kept = history.state as Kept | null;
  if (kept?.hash === location.hash) return kept.words;
  return location.hash
    .slice(1)
    .split("&")
    .filter(Boolean)
    .flatMap((pair) => {
      const [key = "", ...value] = pair.split("=");
      return [decoded(key), decoded(value.join("="))];
    });
}

/**
 * Returns where the state is now: in the address, only in this tab because it is too large for
 * that, or nowhere because the browser keeps no history.
 */
export function writeAddress(
  words: string[],
  origin: string[],
  entry: "new" | "same",
): "address" | "tab" | "nowhere" {
  const whole = words
    .map((word, i) => (i === 0 ? "" : i % 2 === 0 ? "&" : "=") + encodeURIComponent(word))
    .join("");
  const fits = whole.length <= longestAddress;
  const url = new URL(location.href);
  url.hash = fits ? whole : "unshared=edits";
  const kept: Kept = { hash: url.hash, words: [...words, ...origin] };
  const unchanged = fits
    ? url.hash === location.hash
    : String(kept.words) === String(readAddress());
  try {
    // In a frame, the history belongs to the page around it.
    if (entry === "new" && !unchanged && window === parent) history.pushState(kept, "", url);
    else history.replaceState(kept, "", url);
    return fits ? "address" : "tab";
  } catch {
    return "nowhere"; // A sandboxed frame has no history of its own, and the lab works without one.
  }
}
