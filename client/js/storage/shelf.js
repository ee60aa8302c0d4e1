/** @import { Kind, Store } from "../types.js" */

/**
 * The saved values of one kind, each under the key `KIND:ID`. Nothing is cached, because another
 * tab may write at any time.
 *
 * A value may have several copies, which are merged as it is read: one that the browser refused
 * and this tab holds, and one in each store.
 * @template T
 */
export class Shelf {
  /** @type {Map<string, T>} */
  #held = new Map();
  #kind;
  #stores;
  #keeper;

  /**
   * @param {Kind<T>} kind
   * @param {[Store, ...Store[]]} stores Only the first is written to.
   * @param {{onDamage(): void, makeRoomFor(write: () => boolean, name: string): boolean}} keeper
   */
  constructor(kind, stores, keeper) {
    this.#kind = kind;
    this.#stores = stores;
    this.#keeper = keeper;
  }

  ids() {
    const prefix = this.#key("");
    const keys = this.#stores.flatMap((store) => store.names()).filter((k) => k.startsWith(prefix));
    return [...new Set([...this.#held.keys(), ...keys.map((key) => key.slice(prefix.length))])];
  }

  /** @param {string} id */
  has(id) {
    return this.#copies(id).length > 0;
  }

  /** A damaged value is saved again with what could be read. @param {string} id */
  get(id) {
    const readings = this.#copies(id).flatMap((copy) => this.#kind.read(copy, id) ?? []);
    if (!readings[0]) return null;
    const value = readings.map((reading) => reading.value).reduce((a, b) => this.#kind.merge(a, b));
    if (readings[0].damaged) {
      this.offer(id, value);
      this.#keeper.onDamage();
    }
    return value;
  }

  /** Saves it, and drops old games if that needs room. @param {string} id @param {T} value */
  put(id, value) {
    return this.#keeper.makeRoomFor(() => this.offer(id, value), this.#key(id));
  }

  /** Saves it if there is room, and else holds it. @param {string} id @param {T} value */
  offer(id, value) {
    const isSaved = this.#stores[0].write(this.#key(id), value);
    if (isSaved) this.#held.delete(id);
    else this.#held.set(id, value);
    return isSaved;
  }

  /** @param {string} id */
  remove(id) {
    this.#held.delete(id);
    for (const store of this.#stores) store.remove(this.#key(id));
  }

  saveAgain() {
    for (const [id, held] of this.#held) this.offer(id, this.get(id) ?? held);
  }

  /** @param {string} id */
  #copies(id) {
    const stored = this.#stores.map((store) => store.read(this.#key(id)));
    return [this.#held.get(id), ...stored].filter((copy) => copy !== undefined);
  }

  /** @param {string} id */
  #key(id) {
    return `${this.#kind.name}:${id}`;
  }
}
