import { QueueError } from '@dueq/core/errors.ts'
import { OPERATIONS } from '@dueq/core/protocol/operations.ts'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { READS } from '../remote/doubt.ts'
import { decodeFrame, decodeReply, encodeFrame, MAX_FRAME_BYTES } from './frame.ts'

const payload = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('\ufeff"'), fc.uint8Array())
const carrier = fc.record(
  { item: payload, items: fc.array(fc.option(payload)), note: fc.string() },
  { requiredKeys: [] },
)
const batchOf = (operations) => ({ protocol: 1, operations })

test('batches and replies come out as they went in', () => {
  const property = fc.property(fc.array(carrier), (carriers) => {
    const batch = batchOf([...carriers, { op: 'list', items: false }])
    const reply = { commit: 1, outcomes: [...carriers, 0, ['id']].map((value) => ({ value })) }
    for (const message of [batch, reply]) expect(decodeFrame(encodeFrame(message))).toEqual(message)
  })
  return fc.assert(property, { seed: 1 })
})

test('a reply that is cut short is never read as a shorter one, nor as "no effect"', () => {
  const frame = encodeFrame({
    commit: 1,
    outcomes: [{ value: { items: ['j"é"', new Uint8Array(3)] } }],
  })
  for (let length = 0; length < frame.length; length++) {
    expect(() => decodeReply(frame.slice(0, length))).toThrow('damaged')
    expect(() => decodeReply(frame.slice(0, length))).not.toThrow(QueueError)
  }
})

test('a frame may reach its limit, and not pass it', () => {
  const frameWith = (bytes: number) => encodeFrame(batchOf([{ item: new Uint8Array(bytes) }]))
  const room = MAX_FRAME_BYTES - (frameWith(10_000_000).length - 10_000_000)
  expect(frameWith(room).length).toBe(MAX_FRAME_BYTES)
  expect(() => frameWith(room + 1)).toThrow('at most')
})

test('each operation that the client takes for a read is one', () => {
  expect(new Set(READS.map((name) => OPERATIONS[name].effect))).toEqual(new Set(['reads']))
})
