import { expect } from '@playwright/test'
import { codeOf, curl, failure, type Lab, test } from './lab.ts'

/** The ways to push to a queue whose object is under `/MOUNT` and bound as `MOUNT`. */
const WAYS = {
  RPC: (lab: Lab, name: string) =>
    lab.call('/rpc', lab.mount.slice(1).toUpperCase(), name, 'push', 1),
  HTTP: (lab: Lab, name: string) => lab.open({}, name).push(1),
}

for (const [way, push] of Object.entries(WAYS)) {
  test(`over ${way}, a constructor that throws gives its cause at once`, async ({ lab }) => {
    lab.mount = '/broken'
    await expect(push(lab, lab.name)).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('STRIPE_KEY is not set'),
    })
    expect(await lab.call('/tries', lab.name)).toBe(2)
  })

  test(`over ${way}, a call is sent again only where that can help`, async ({ lab }) => {
    lab.mount = '/failing'
    const outcomeOf = async (fault: string) => {
      const name = `${fault} ${lab.name}`
      const code = await codeOf(push(lab, name))
      return [code, await lab.call('/tries', name), await lab.call('/rpc', 'QUEUES', name, 'count')]
    }
    expect(await outcomeOf('deploy 3')).toEqual(['no error', 4, 1])
    expect(await outcomeOf('overloaded 9')).toEqual(['UNAVAILABLE', 1, 0])
    expect(await outcomeOf('memory 9')).toEqual(['OUTCOME_UNKNOWN', 1, 0])
    // The second try only asks whether the object answers.
    expect(await outcomeOf('internal 1')).toEqual(['no error', 3, 1])
    expect(await outcomeOf('internal 9')).toEqual(['OUTCOME_UNKNOWN', 2, 0])
  })
}

test('a plain request, a read and a socket are given the cause too', async ({ lab }) => {
  lab.mount = '/broken'
  for (const line of ['POST push?item=1', 'GET count', 'GET watch?level=hints']) {
    expect(await curl(lab)(line), line).toMatchObject(failure(503, 'UNAVAILABLE', 'STRIPE_KEY'))
  }
  await expect(lab.open({ transport: 'websocket' }).count()).rejects.toThrow('STRIPE_KEY')
})
