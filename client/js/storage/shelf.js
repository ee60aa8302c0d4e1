/** @import { Kind, Store } from "../types.js" */

/**
 * The saved values of one kind, each under the key `KIND:ID`. Nothing is cached, because another
 * tab may write at any time. A value that the browser refused is held by this tab, and is joined
 * with the stored one as it is read.
 * @template T
 */
export class Shelf {
  /** @type {Map<string, T>} */
  #held = new Map();
  #kind;
  #store;
  #keeper;

  /**
   * @param {Kind<T>} kind @param {Store} store
   * @param {{onDamage(): void, makeRoomFor(write: () => boolean, name: string): boolean}} keeper
   */
  constructor(kind, store, keeper) {
    this.#kind = kind;
    this.#store = store;
    this.#keeper = keeper;
  }

  ids() {
    const prefix = this.#key("");
    const keys = this.#store.names().filter((key) => key.startsWith(prefix));
    return [...new Set([...this.#held.keys(), ...keys.map((key) => key.slice(prefix.length))])];
  }

  /** @param {string} id */
  has(id) {
    return this.#copies(id).length > 0;
  }

  /**
   * A damaged value is saved again with what could be read.
   * @param {string} id @param {unknown[]} others Further copies to join in.
   */
  get(id, ...others) {
    const copies = [...this.#copies(id), ...others];
    const readings = copies.flatMap((copy) => this.#kind.read(copy, id) ?? []);
    if (!readings[0]) return null;
    const value = readings.map((reading) => reading.value).reduce((a, b) => this.#kind.join(a, b));
    if (readings[0].damaged) {
      this.offer(id, value);
      this.#keeper.onDamage();
    }
    return value;
  }

  /** Joins in a copy from elsewhere, and says if it is saved. @param {string} id @param {unknown} copy */
  adopt(id, copy) {
    const value = this.get(id, copy);
    return value !== null && this.offer(id, value);
  }

  /** Saves it, and drops old games if that needs room. @param {string} id @param {T} value */
  put(id, value) {
    return this.#keeper.makeRoomFor(() => this.offer(id, value), this.#key(id));
  }

  /** Saves it, or keeps it in memory if there is no room. @param {string} id @param {T} value */
  offer(id, value) {
    const isSaved = this.#store.write(this.#key(id), value);
    if (isSaved) this.#held.delete(id);
    else this.#held.set(id, value);
    return isSaved;
  }

  /** @param {string} id */
  remove(id) {
    this.#held.delete(id);
    this.#store.remove(this.#key(id));
  }

  saveAgain() {
    for (const [id, held] of this.#held) this.offer(id, this.get(id) ?? held);
  }

  /** @param {string} id */
  #copies(id) {
    return [this.#held.get(id), this.#store.read(this.#key(id))].filter((c) => c !== undefined);
  }

  /** @param {string} id */
  #key(id) {
    return `${this.#kind.name}:${id}`;
  }
}
