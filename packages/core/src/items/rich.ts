import { invalid, QueueError } from '../errors.ts'
import { MAX_NESTING } from '../limits.ts'
import { BINARY_KIND, hasSymbolKey, isPlainNumber, kindOf } from './kinds.ts'

// What JSON cannot hold is written as JSON in which every array begins with a tag:
//
//   ['undefined']  ['Number', text]  ['BigInt', digits]  ['Date', ms or null]
//   ['Array', ...elements]  ['Sparse', length, index, element, ...]
//   ['Set', ...members]  ['Map', key, value, ...]  ['Bare', object]    an object with no prototype
//   ['Ref', n]                                     the nth object begun, again: shared, or a cycle
//   [kind, bytes, type?, name?, lastModified?]     the next so many bytes of the binary data

/** happy-dom keeps these as own properties, and Node gives a slice of a Blob a `constructor`. */
const OWN_FIELDS: Record<string, string[]> = {
  Blob: ['type', 'constructor'],
  File: ['type', 'name', 'lastModified'],
}

/** A value as text, and the binary data that follows it. `parts` are not yet copied. */
export interface Flattened {
  text: string
  parts: (Uint8Array | Blob)[]
  binaryBytes: number
}

export function tooLarge(field: string, maxBytes: number): QueueError {
  return new QueueError(
    'TOO_LARGE',
    `${field} is larger than ${maxBytes} bytes. Store it elsewhere and pass a reference`,
  )
}

/** Encodes what JSON cannot, and refuses whatever would come back changed. */
export function flatten(root: unknown, field: string, maxBytes: number): Flattened {
  const flat: Flattened = { text: '', parts: [], binaryBytes: 0 }
  const numbers = new Map<object, number>()
  const path: (string | number)[] = []
  let leastBytes = 0

  const refuse = (what: string) => {
    const where = field + path.map(pathStep).join('')
    return invalid(`${where} ${what}, so it would not come back equal. Use plain data or a codec`)
  }

  const write = (value: unknown, depth: number): unknown => {
    const type = typeof value
    if (type === 'function' || type === 'symbol') throw refuse(`is a ${type}`)
    const text = type === 'object' ? '-' : `${value}`
    leastBytes += text.length + 1
    if (leastBytes > maxBytes) throw tooLarge(field, maxBytes)
    if (value === undefined) return [type]
    if (type === 'bigint') return ['BigInt', text]
    if (type === 'number' && !isPlainNumber(value)) return ['Number', value === 0 ? '-0' : text]
    if (!value || type !== 'object') return value
    if (numbers.has(value)) return ['Ref', numbers.get(value)]
    numbers.set(value, numbers.size)
    return writeObject(value, depth + 1)
  }

  const writeObject = (value: object, depth: number): unknown => {
    const kind = kindOf(value) ?? ''
    const isBinary = BINARY_KIND.test(kind)
    if (!isBinary && !/^(Object|Array|Map|Set|Date)$/.test(kind)) {
      throw refuse(`is an instance of ${value.constructor?.name || 'a class'}`)
    }
    // Node keeps a Blob's own state under symbols.
    if (!isBinary && hasSymbolKey(value)) throw refuse('has a symbol as a key')
    const extra = extraKey(value, kind)
    if (extra !== undefined) throw refuse(`has the extra property "${extra}"`)
    if (isBinary) return addBinary(flat, value, kind)
    if (kind === 'Date') return [kind, (value as Date).getTime()]
    if (depth > MAX_NESTING) {
      throw new QueueError('TOO_LARGE', `${field} is nested more than ${MAX_NESTING} deep`)
    }
    return writeContainer(value, kind, (child, ...steps) => {
      if (kind === 'Object') leastBytes += `${steps[0]}`.length
      path.push(...steps)
      const written = write(child, depth)
      path.length -= steps.length
      return written
    })
  }

  flat.text = JSON.stringify(write(root, 0))
  return flat
}

function writeContainer(
  value: object,
  kind: string,
  write: (child: unknown, ...steps: (string | number)[]) => unknown,
): unknown {
  if (kind === 'Object') {
    const entries = Object.entries(value).map(([key, field]) => [key, write(field, key)])
    const fields = Object.fromEntries(entries)
    return Object.getPrototypeOf(value) ? fields : ['Bare', fields]
  }
  const written: unknown[] = [kind]
  if (Array.isArray(value)) {
    const indexes = Object.keys(value).map(Number)
    const isSparse = indexes.length < value.length
    if (isSparse) written.splice(0, 1, 'Sparse', value.length)
    for (const index of indexes) {
      if (isSparse) written.push(index)
      written.push(write(value[index], index))
    }
    return written
  }
  let index = 0
  for (const [key, entry] of (value as Map<unknown, unknown>).entries()) {
    if (kind === 'Map') written.push(write(key, 'keys', index))
    written.push(write(entry, 'values', index++))
  }
  return written
}

function addBinary(flat: Flattened, value: object, kind: string): unknown {
  if (kind === 'Blob' || kind === 'File') {
    const { size, type, name, lastModified } = value as File
    flat.parts.push(value as Blob)
    flat.binaryBytes += size
    return kind === 'File' ? [kind, size, type, name, lastModified] : [kind, size, type]
  }
  // Only the bytes in view: the rest of the buffer may be someone else's.
  const { buffer = value as ArrayBuffer, byteOffset, byteLength } = value as ArrayBufferView
  flat.parts.push(new Uint8Array(buffer, byteOffset, byteLength))
  flat.binaryBytes += byteLength
  return [kind, byteLength]
}

/** A property that a value of this kind has no place for. */
function extraKey(value: object, kind: string): string | undefined {
  // To list the keys of a typed array is to list each of its elements.
  if (kind === 'Object' || ArrayBuffer.isView(value)) return undefined
  // Indexes come first.
  const key = Object.keys(value).findLast((name) => !OWN_FIELDS[kind]?.includes(name))
  const index = Number(key) >>> 0
  return Array.isArray(value) && `${index}` === key && index < value.length ? undefined : key
}

export function pathStep(step: string | number): string {
  return /^[a-z_$][\w$]*$/i.test(`${step}`) ? `.${step}` : `[${JSON.stringify(step)}]`
}
