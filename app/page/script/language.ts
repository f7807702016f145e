// The reader's choice of language, which holds for every page of locus on the same site.
const key = "locus-language";

/** The best first, as in "de,pt-BR,en". */
export function wantedLanguages(): string {
  try {
    return [localStorage.getItem(key), ...navigator.languages].join();
  } catch {
    return navigator.languages.join(); // A sandboxed frame has no storage.
  }
}

export function rememberLanguage(code: string): void {
  try {
    localStorage.setItem(key, code);
  } catch {
    // The choice then holds until the page is closed.
  }
}

/** Marks a message for xgettext. The core translates it when it is shown. */
export const translatable = (english: string): string => english;
