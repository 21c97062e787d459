import { deepStrictEqual } from 'node:assert'
import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import * as v from 'valibot'
import { describe, expect, test, vi } from 'vitest'
import { LOCAL_LIMITS, MAX_INLINE_CHARS, MAX_NESTING, MAX_VALUE_BYTES } from '../limits.ts'
import * as fields from '../protocol/fields.ts'
import { decodeItem } from './decode.ts'
import { encodeItem, encodeValue } from './encode.ts'
import { codecOf, payloadBytes } from './payload.ts'

const encode = (item, maxBytes = LOCAL_LIMITS.itemBytes) => encodeItem(item, { maxBytes })
const roundTrip = (item) => decodeItem(v.parse(fields.payload, encode(item)))
const code = (code) => expect.objectContaining({ code })

function nest(depth, wrap, leaf) {
  let value = leaf
  for (let level = 0; level < depth; level++) value = wrap(value)
  return value
}

describe('items come back equal', () => {
  const anyString = fc.string({ unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit)) })

  test('any value built of the supported types', () => {
    const anything = fc.anything({
      key: fc.oneof(anyString, fc.constantFrom('__proto__', 'toJSON', 'then', '0', '7')),
      values: [anyString, fc.double(), fc.constantFrom(null, undefined, true), fc.bigInt()],
      withMap: true,
      withSet: true,
      withDate: true,
      withTypedArray: true,
      withSparseArray: true,
      withNullPrototype: true,
      maxDepth: 4,
    })
    const property = fc.property(anything, (value) => {
      const item = [value, new Set([value])]
      deepStrictEqual(roundTrip([value]), [value])
      deepStrictEqual(roundTrip(item), item)
      deepStrictEqual(decodeItem(v.parse(fields.value, encodeValue(item, 'result'))), item)
    })
    return fc.assert(property, { seed: 1, numRuns: 1000 })
  })

  test('JSON values, as their JSON', () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (value) => {
      const text = JSON.stringify(value)
      expect(encode(JSON.parse(text))).toBe(`j${text}`)
    })
    return fc.assert(property, { seed: 2, numRuns: 300 })
  })

  test.each([
    ['-0', -0],
    ['NaN', NaN],
    ['line breaks and half a pair', '\n\t\r\ud800'],
    ['a field set to undefined', { a: undefined }],
    ['a look-alike of a tag', [['Date', 5], ['Ref', 0], 1n]],
    ['an own __proto__ in JSON', JSON.parse('{"__proto__":{"admin":true}}')],
    ['an own __proto__ beside a Date', { ['__proto__']: { admin: true }, at: new Date(0) }],
    ['a hidden toJSON', Object.defineProperty({ a: 1 }, 'toJSON', { value: () => 2 })],
    ['an ArrayBuffer', new Uint8Array([1, 2]).buffer],
    ['a DataView', new DataView(new ArrayBuffer(9), 1, 4)],
    ['a Buffer', Buffer.from('pooled')],
    ['empty bytes', new Uint8Array()],
    ['long text', '€'.repeat(MAX_INLINE_CHARS)],
    ['long text beside a BigInt', ['€'.repeat(MAX_INLINE_CHARS), 1n]],
  ])('%s', (_, item) => deepStrictEqual(roundTrip(item), item))

  test('a vast array with one element', () => {
    const back = roundTrip(Object.assign([], { 4000000000: 'far' }))
    expect(Object.entries(back)).toEqual([['4000000000', 'far']])
  })

  test('cycles and what they share', () => {
    const item = { bytes: new Uint8Array(2), at: new Date(0), map: new Map(), list: [] }
    item.map.set(item, item.bytes)
    item.list.push(item.list, item.at)
    const back = roundTrip(item)
    expect(back.map.get(back)).toBe(back.bytes)
    expect(back.list[0]).toBe(back.list)
    expect(back.list[1]).toBe(back.at)
  })

  test('a cycle of plain values that fits only once', () => {
    const read = vi.fn(() => 'x'.repeat(5000))
    const item = Object.defineProperty({}, 'text', { get: read, enumerable: true })
    item.self = item
    const back = decodeItem(encode(item, 6000))
    expect(back.self).toBe(back)
    expect(read).toHaveBeenCalledTimes(2)
  })

  test('values from another realm', () => {
    expect(encode(runInNewContext('({ a: [1] })'))).toBe('j{"a":[1]}')
    const item = runInNewContext('new Map([[new Date(0), new Int8Array(1)]])')
    deepStrictEqual(roundTrip(item), new Map([[new Date(0), new Int8Array(1)]]))
  })

  test.each([10, 100_000])('a Blob and a File of %d bytes', async (size) => {
    const content = 'a'.repeat(size)
    const blob = new Blob([`--${content}`]).slice(2, undefined, 'text/plain')
    const file = new File([content], 'é\n.txt', { type: 'text/csv', lastModified: 1234 })
    const back = decodeItem(v.parse(fields.payload, await encode([blob, Uint8Array.of(7), file])))
    expect(back[0]).not.toBeInstanceOf(File)
    expect(back).toMatchObject([
      { type: 'text/plain' },
      Uint8Array.of(7),
      { name: 'é\n.txt', type: 'text/csv', lastModified: 1234 },
    ])
    expect([await back[0].text(), await back[2].text()]).toEqual([content, content])
  })
})

describe('binary data', () => {
  test('is carried raw when large, and without the rest of its buffer', () => {
    const whole = new Uint8Array(300_000).fill(0xff).fill(1, 100_000, 200_000)
    const payload = encode(whole.subarray(100_000, 200_000))
    expect(payload.length).toBeLessThan(100_050)
    expect(payload.includes(0xff)).toBe(false)
    expect(decodeItem(payload).buffer.byteLength).toBe(100_000)
  })

  test('is copied at once, even while a Blob is read', async () => {
    const item = { blob: new Blob(['x']), bytes: Uint8Array.of(1), list: [1] }
    const pending = encode(item)
    item.bytes[0] = item.list[0] = 2
    expect(decodeItem(await pending)).toMatchObject({ bytes: Uint8Array.of(1), list: [1] })
  })

  test('that cannot be read is refused', async () => {
    const detached = new ArrayBuffer(8)
    structuredClone(detached, { transfer: [detached] })
    expect(() => encode(detached)).toThrow(code('INVALID_ARGUMENT'))
    vi.spyOn(Blob.prototype, 'arrayBuffer').mockRejectedValueOnce(new Error('file is gone'))
    await expect(encode(new Blob(['x']))).rejects.toThrow('item could not be encoded: file is gone')
  })
})

describe('refusals name the path', () => {
  class Point {}
  class Tags extends Array {}
  class Index extends Map {}
  const extra = (value) => Object.assign(value, { note: 1 })

  test.each([
    [undefined, 'item is undefined'],
    [{ user: { tags: [1, 2, () => {}] } }, 'item.user.tags[2] is a function'],
    [{ toJSON() {} }, 'item.toJSON is a function'],
    [{ 'a b': Symbol() }, 'item["a b"] is a symbol'],
    [[{ [Symbol()]: 1 }], 'item[0] has a symbol as a key'],
    [Object.assign([], { [Symbol()]: 1 }), 'item has a symbol as a key'],
    [{ at: new Point() }, 'item.at is an instance of Point'],
    [new Tags(), 'item is an instance of Tags'],
    [new Index(), 'item is an instance of Index'],
    [new Error('x'), 'item is an instance of Error'],
    [Object.create({ inherited: 1 }), 'item is an instance of'],
    [new Set([1, Promise.resolve()]), 'item.values[1] is an instance of Promise'],
    [new Map([[/x/, 1]]), 'item.keys[0] is an instance of RegExp'],
    [extra([1]), 'item has the extra property "note"'],
    [extra(new Array(1)), 'item has the extra property "note"'],
    [extra(new Date()), 'item has the extra property "note"'],
    [extra(new File([], 'a')), 'item has the extra property "note"'],
  ])('refusal %#', (item, message) => {
    expect(() => encode(item)).toThrow(message)
    expect(() => encode(item)).toThrow(code('INVALID_ARGUMENT'))
  })
})

describe('limits', () => {
  test.each([
    ['text', '€'.repeat(100)],
    ['long text', '€'.repeat(10_000)],
    ['tagged values', { a: undefined, b: [undefined, NaN, 1n], c: new Set([1, 2]) }],
    ['small bytes', new Uint8Array(100)],
    ['large bytes', new Uint8Array(100_000)],
  ])('%s may fill maxBytes, and no more', (_, item) => {
    const size = payloadBytes(encode(item))
    expect(Buffer.byteLength(encode(item, size))).toBe(size)
    expect(() => encode(item, size - 1)).toThrow(code('TOO_LARGE'))
  })

  test('text becomes bytes past the inline limit', () => {
    const text = 'x'.repeat(MAX_INLINE_CHARS - 3)
    expect(encode(text)).toBe(`j"${text}"`)
    expect(encode(`${text}x`)).toEqual(new TextEncoder().encode(`j"${text}x"`))
  })

  test('a Blob that is too large is refused at once, unread', () => {
    expect(() => encode(new Blob([new Uint8Array(2000)]), 1000)).toThrow(code('TOO_LARGE'))
  })

  test('shared parts that would explode are refused without being expanded', () => {
    let reads = 0
    const leaf = {
      get value() {
        return ++reads
      },
    }
    expect(() => encode(nest(90, (part) => [part, part], leaf))).toThrow(code('TOO_LARGE'))
    expect(reads).toBeLessThan(1000)
    const repeated = new Array(1000).fill('x'.repeat(1e6))
    expect(() => encode([1n, repeated])).toThrow(code('TOO_LARGE'))
  })

  test.each([(inner) => [inner], (inner) => new Set([inner])])('nesting (%#)', (wrap) => {
    const deepest = nest(MAX_NESTING, wrap, 1)
    deepStrictEqual(roundTrip(deepest), deepest)
    expect(() => encode(wrap(deepest))).toThrow('nested more than 100 deep')
    expect(() => encode(nest(50_000, wrap, 1))).toThrow(code('TOO_LARGE'))
  })

  test('a value is text of at most MAX_VALUE_BYTES', async () => {
    const text = 'x'.repeat(MAX_VALUE_BYTES - 3)
    expect(encodeValue(text, 'result')).toHaveLength(MAX_VALUE_BYTES)
    expect(() => encodeValue(`€${text.slice(1)}`, 'result')).toThrow('result is larger than 65536')
    const value = v.parse(fields.value, await encodeValue(new Blob(['x'.repeat(40_000)]), 'result'))
    expect(decodeItem(value).size).toBe(40_000)
    // A schedule's long item is pushed as the UTF-8 of its text.
    expect(decodeItem(new TextEncoder().encode(value)).size).toBe(40_000)
  })
})

describe('codecs', () => {
  const codec = {
    name: 'url\t"é"',
    encode: (url) => new TextEncoder().encode(url.href),
    decode: (bytes) => new URL(new TextDecoder().decode(bytes)),
  }

  test.each([1, 20_000])('an item of %d characters names its codec and needs it', (length) => {
    const url = new URL(`app:${'x'.repeat(length)}`)
    for (const payload of [
      encodeItem(url, { maxBytes: 1e6, codec }),
      encodeValue(url, 'item', codec),
    ]) {
      expect(codecOf(payload)).toBe(codec.name)
      expect(decodeItem(payload, codec)).toEqual(url)
      expect(() => decodeItem(payload)).toThrow('needs the codec')
      expect(() => decodeItem(payload, { ...codec, name: 'other' })).toThrow('needs the codec')
    }
  })

  test('an item pushed without a codec is never given to one', () => {
    expect(codecOf(encode('c"x"'))).toBeUndefined()
    expect(decodeItem(encode('plain'), codec)).toBe('plain')
  })

  test('what a codec throws is the cause of a QueueError', () => {
    const failure = expect.objectContaining({ name: 'QueueError', cause: expect.any(TypeError) })
    expect(() => encodeValue(null, 'item', codec)).toThrow(failure)
    expect(() => decodeItem(encodeValue({ href: 'no url' }, 'item', codec), codec)).toThrow(failure)
  })
})
