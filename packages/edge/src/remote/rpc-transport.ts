import { EDGE_LIMITS } from '@dueq/core/limits.ts'
import type { Transport } from '@dueq/core/protocol/transport.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { decodeReply, encodeFrame } from '../wire/frame.ts'
import { failureOf } from './doubt.ts'
import { overloadGuard } from './overload.ts'
import {
  callObject,
  objectNamed,
  openWatchSocket,
  type QueueNamespace,
  type QueueStub,
} from './stub.ts'

/** The way from a Worker to a queue's object: batches by RPC, and notices on a socket. */
export function rpcTransport(namespace: QueueNamespace, name: string): Transport {
  const unlessResting = overloadGuard()
  // A new stub for each call would cost a tenth of the call. One that a reset has broken, or that
  // belongs to an earlier request, fails once, and the batch is sent again on a new one.
  let stub: QueueStub | undefined
  const dropStub = (): void => {
    stub = undefined
  }
  const call = (frame: Bytes): Promise<Bytes> => {
    stub ??= objectNamed(namespace, name)
    return callObject(namespace, name, frame, { stub })
  }
  return {
    kind: 'rpc',
    limits: EDGE_LIMITS,
    async send(batch, onGiveUp) {
      const frame = encodeFrame(batch)
      onGiveUp(dropStub)
      try {
        return decodeReply(await unlessResting(() => call(frame)))
      } catch (error) {
        dropStub()
        throw failureOf(batch, error)
      }
    },
    async watch(level, listener, signal) {
      const socket = await unlessResting(() => openWatchSocket(namespace, name))
      await socket.watch(level, listener, signal).finally(() => socket.close())
    },
    async close() {},
  }
}
