// Saved work in IndexedDB, with a copy in memory that the program can read without waiting.
'use strict';

class SavedFiles {
  /** What is safely stored, by name. */
  bytes = new Map();
  persists = false;
  /** Called when another tab has changed something. */
  onChange = () => {};

  // Local storage holds work of format 1, and whatever was under way when a tab was closed. Its
  // texts count as files until they are replaced or removed.
  static #localPrefix = 'glassbox/';
  #database = null;
  #channel = new BroadcastChannel('glassbox');
  #underWay = new Map();
  #askedToPersist = false;

  /** Never fails: without storage it is empty, and refuses every change. */
  static async open() {
    const files = new SavedFiles();
    await files.#catchUp();
    navigator.storage?.persisted().then((persists) => files.persists ||= persists, () => {});
    files.#channel.onmessage = () => files.#catchUp();
    // A tab that was asleep has missed its messages.
    document.addEventListener('visibilitychange', () => document.hidden || files.#catchUp());
    addEventListener('pageshow', (event) => event.persisted && files.#catchUp());
    return files;
  }

  /** Stores one file and removes others, all or nothing. */
  async change(name, bytes, replaced) {
    const isWork = name.startsWith('work/');
    if (isWork) this.#underWay.set(name, bytes);
    try {
      await this.#transact('readwrite', (store) => {
        store.put(bytes, name);
        for (const old of replaced) store.delete(old);
      });
    } finally {
      this.#underWay.delete(name);
    }
    for (const old of [name, ...replaced]) this.#drop(old);
    this.bytes.set(name, bytes);
    if (name !== 'settings.toml') this.#channel.postMessage(null);
    if (isWork) this.#askToPersist();
  }

  async remove(name) {
    this.bytes.delete(name);
    // If that fails, the file shows in the list again.
    await this.#transact('readwrite', (store) => void store.delete(name)).catch(() => {});
    this.#drop(name);
    this.#channel.postMessage(null);
  }

  /** For a page that is going away, whose transactions the browser need not finish. */
  secure() {
    for (const [name, bytes] of this.#underWay) {
      SavedFiles.#locally((local) => local.setItem(SavedFiles.#localPrefix + name, new TextDecoder().decode(bytes)));
    }
  }

  #drop(name) {
    this.bytes.delete(name);
    SavedFiles.#locally((local) => local.removeItem(SavedFiles.#localPrefix + name));
  }

  /** Browsers throw where local storage is full or forbidden. */
  static #locally(action) {
    try {
      action(localStorage);
    } catch {
      // There is then nothing in it, or no room for a second copy.
    }
  }

  #askToPersist() {
    if (this.#askedToPersist) return;
    this.#askedToPersist = true;
    navigator.storage?.persist().then((granted) => this.persists ||= granted, () => {});
  }

  #connect() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open('glassbox', 1);
      request.onupgradeneeded = () => request.result.createObjectStore('files');
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        this.#database ??= request.result;
        // Safari closes it under a tab that has been asleep.
        request.result.onclose = () => this.#database = null;
        resolve();
      };
    });
  }

  /** While connected, it starts before it returns: a shader may hang the tab just after. */
  async #transact(mode, work) {
    if (!this.#database) await this.#connect();
    const transaction = this.#database.transaction('files', mode);
    work(transaction.objectStore('files'));
    if (mode === 'readwrite') transaction.commit?.();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** A name always stands for the same bytes, the settings aside, so only new ones are fetched. */
  async #catchUp() {
    const found = new Map();
    SavedFiles.#locally((local) => {
      for (const key of Object.keys(local).filter((key) => key.startsWith(SavedFiles.#localPrefix))) {
        found.set(key.slice(SavedFiles.#localPrefix.length), new TextEncoder().encode(local.getItem(key)));
      }
    });
    try {
      await this.#transact('readonly', (store) => {
        const keys = store.getAllKeys();
        keys.onsuccess = () => {
          if (this.bytes.size === 0) {
            store.getAll().onsuccess = ({target}) => keys.result.forEach((name, i) => found.set(name, target.result[i]));
            return;
          }
          for (const name of keys.result) {
            if (this.bytes.has(name)) found.set(name, this.bytes.get(name));
            else store.get(name).onsuccess = ({target}) => found.set(name, target.result);
          }
        };
      });
    } catch {
      if (this.bytes.size > 0) return;
    }
    this.bytes = found;
    this.onChange();
  }
}
