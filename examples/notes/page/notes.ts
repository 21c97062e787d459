// The notes as this device knows them. Every change goes into the queue first; the copies in
// localStorage and the cache are only there to be shown.
import { MAX_PHOTO_BYTES, type Note, PHOTO_TYPES } from '../model.ts'
import { changes } from './queue.ts'

const PREFIX = 'note:'

export function allNotes(): Note[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))
  const notes: Note[] = keys.map((key) => JSON.parse(localStorage[key]))
  return notes.sort((a, b) => b.createdAt - a.createdAt)
}

export function serverNotes(): Note[] {
  return JSON.parse(localStorage.server ?? '[]')
}

function remember(note: Note): void {
  const known: Note | null = JSON.parse(localStorage.getItem(PREFIX + note.id) ?? 'null')
  if (!known || known.editedAt < note.editedAt)
    localStorage[PREFIX + note.id] = JSON.stringify(note)
}

/** Call it on every keystroke: each save replaces the one that is waiting, here or at the edge. */
export async function saveNote(note: Note): Promise<void> {
  const debounce = {
    key: `note:${note.id}`,
    replace: true,
    delay: '1 second',
    maxDelay: '5 seconds',
  }
  await changes.push({ kind: 'note', note }, debounce)
  remember(note)
}

/** Returns the photo's id. */
export async function savePhoto(noteId: string, file: File): Promise<string> {
  if (!PHOTO_TYPES.includes(file.type) || file.size === 0 || file.size > MAX_PHOTO_BYTES) {
    throw new Error(`${file.name} is not a JPEG, PNG, WebP, GIF or AVIF of up to 15 MB.`)
  }
  const id = crypto.randomUUID()
  await changes.push({ kind: 'photo', id, noteId, file }, { key: `photo:${noteId}:${id}` })
  await (await caches.open('photos')).put(photoPath(id), new Response(file))
  return id
}

export async function loadPhoto(id: string): Promise<Blob | undefined> {
  const cache = await caches.open('photos')
  if (!(await cache.match(photoPath(id)))) await cache.add(photoPath(id))
  return (await cache.match(photoPath(id)))?.blob()
}

export async function forgetPhoto(id: string): Promise<void> {
  await (await caches.open('photos')).delete(photoPath(id))
}

function photoPath(id: string): string {
  return `/api/photos/${encodeURIComponent(id)}`
}

/** Takes in what the server has, if it can be reached. */
export async function pullNotes(): Promise<void> {
  const notes: Note[] | undefined = await fetch('/api/notes')
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined)
  if (!notes) return
  localStorage.server = JSON.stringify(notes)
  notes.forEach(remember)
}
