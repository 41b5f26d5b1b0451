// Autosave. Each scene that the user has changed is one record in IndexedDB, which unlike localStorage has
// room for the largest.

export interface Draft {
  version: 1;
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** The text of a scene file. */
  scene: string;
}

const table = 'drafts';
/** What storage has not confirmed, or has refused. It lasts as long as the page. */
const unsaved = new Map<string, Draft>();
let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('carom', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(table, { keyPath: 'id' });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });
}

async function transact<Result>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const transaction = (await (database ??= open())).transaction(table, mode);
  const request = use(transaction.objectStore(table));
  // At once, so that it goes through even if the page is closing.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error!);
  });
}

export async function saveDraft(draft: Draft): Promise<void> {
  unsaved.set(draft.id, draft);
  await transact('readwrite', (store) => store.put(draft));
  if (unsaved.get(draft.id) === draft) unsaved.delete(draft.id);
}

export async function deleteDraft(id: string): Promise<void> {
  unsaved.delete(id);
  await transact('readwrite', (store) => store.delete(id));
}

/** Newest first. A sandboxed frame has no storage, and so only those of this visit. */
export async function listDrafts(): Promise<Draft[]> {
  const stored = await transact('readonly', (store) => store.getAll() as IDBRequest<Draft[]>).catch(() => []);
  return [...unsaved.values(), ...stored.filter(({ id }) => !unsaved.has(id))].sort((a, b) => b.saved - a.saved);
}

export const allSaved = () => unsaved.size === 0;
