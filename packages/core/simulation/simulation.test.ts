import { expect, test } from 'vitest'
import { runCommand } from './command.ts'
import { MUTANTS, mutate } from './mutants.ts'
import { simulate } from './simulate.ts'

test('every promise holds under every kind of fault', async () => {
  const { stdout } = await runCommand('--seeds', '100')
  expect(stdout).toContain('No violation in 100 seeds')
  const faults = ['crashAfterStorage', 'commitLandsButFails', 'clockStepsBack', 'clockStepsForward']
  const effects = ['conflict', 'resend', 'STORAGE_FULL', 'LEASE_LOST', 'forwarded', 'bitFlips']
  for (const what of [...faults, ...effects]) expect(stdout).toContain(what)
}, 300_000)

test.each([
  ['work', 7],
  ['forwarding', 8],
  ['damage', 6],
])('a seed of %s replays exactly', async (_, seed) => {
  const first = await simulate(seed)
  expect(await simulate(seed + 8)).not.toEqual(first)
  expect(await simulate(seed)).toEqual(first)
})

test('a doubt about the clock that no commit stored is waited out once', async () => {
  await expect(simulate(9055)).resolves.toHaveProperty('tally.clockStepsForward')
})

test('each mutant still fits the source', () => {
  for (const name of Object.keys(MUTANTS)) expect(mutate(name).source).toBeTruthy()
})

test('a broken engine is caught, and the seed is printed', async () => {
  await expect(runCommand('--mutant', 'skip-receipt')).rejects.toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^Seed \d+ failed/),
  })
}, 300_000)
