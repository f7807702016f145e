// Keeps the document in the browser. Each page has its own, which all of its tabs follow.

const store = "autosave";

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(new Error(request.error?.message));
    };
  });
}

export class Autosave {
  /** As it was last read or written by this tab, whether or not the browser could keep it. */
  latest = "";
  private stored = "";
  private hasFailed = false;
  private readonly database = Autosave.open().catch(() => undefined);

  /** `onFailure` is called at most once. */
  constructor(private readonly onFailure: () => void) {}

  private static async open(): Promise<IDBDatabase> {
    const request = indexedDB.open("locus");
    request.onupgradeneeded = () => request.result.createObjectStore(store);
    return await resultOf(request);
  }

  /** The stored document, if another tab or an earlier visit has changed it. */
  async news(): Promise<string | undefined> {
    const before = this.latest;
    try {
      const request = (await this.database)
        ?.transaction(store)
        .objectStore(store)
        .get(location.pathname);
      const text: unknown = request && (await resultOf(request));
      if (typeof text !== "string" || text === this.stored || before !== this.latest)
        return undefined;
      return (this.latest = this.stored = text);
    } catch {
      return undefined; // Writing will fail too, and say so.
    }
  }

  async write(text: string): Promise<void> {
    const isFirst = this.latest === "";
    this.latest = text;
    try {
      const database = await this.database;
      if (!database) throw new Error("storage is not allowed");
      const transaction = database.transaction(store, "readwrite");
      transaction.objectStore(store).put(text, location.pathname);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
        transaction.commit(); // At once, since the tab may be closing.
      });
      this.stored = text;
    } catch {
      // A page that is only looked at has nothing to lose.
      if (this.hasFailed || isFirst) return;
      this.hasFailed = true;
      this.onFailure();
    }
  }
}
