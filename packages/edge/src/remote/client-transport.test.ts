import { QueueError } from '@dueq/core/errors.ts'
import { PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import { expect, test, vi } from 'vitest'
import { encodeFrame, FRAME_TYPE } from '../wire/frame.ts'
import { ClientTransport } from './client-transport.ts'
import { Endpoint } from './endpoint.ts'

test('a batch to confirm goes by HTTP, with the token that was known by then', async () => {
  const steps = []
  const endpoint = new Endpoint({
    url: 'http://localhost',
    token: () => `token-${steps.push('token')}`,
    async fetch(_, { headers }) {
      steps.push(headers.authorization)
      return new Response(encodeFrame({ outcomes: [] }), {
        headers: { 'content-type': FRAME_TYPE },
      })
    },
  })
  const openSocket = vi.spyOn(endpoint, 'openSocket').mockRejectedValue(new Error())
  const transport = new ClientTransport(endpoint, 'q', 'websocket')
  const send = (confirm) =>
    transport.send(
      { protocol: PROTOCOL_VERSION, operations: [{ op: 'resume' }] },
      () => {},
      confirm,
    )

  await send(async () => steps.push('confirm'))
  const refusal = new QueueError('UNAUTHORIZED', 'Another user has signed in.')
  await expect(send(() => Promise.reject(refusal))).rejects.toBe(refusal)
  expect(steps).toEqual(['token', 'confirm', 'Bearer token-1', 'token'])
  expect(openSocket).not.toHaveBeenCalled()
})
