import { expect, test } from 'vitest'
import { runCommand } from './command.ts'
import { MUTANTS } from './mutants.ts'

/** The mutants get the same seeds, so one that fails has only its own change to blame. */
const SEEDS = '10000'
const TIMEOUT_MS = 30 * 60_000

test('every promise holds in a longer run', { timeout: TIMEOUT_MS }, async () => {
  const { stdout } = await runCommand('--seeds', SEEDS)
  expect(stdout).toContain(`No violation in ${SEEDS} seeds`)
  for (const what of ['mergeUnderWay', 'OUTCOME_UNKNOWN', 'QUEUE_FULL', 'jobsLost']) {
    expect(stdout).toContain(what)
  }
})

test.each(Object.keys(MUTANTS))('it catches %s', { timeout: TIMEOUT_MS }, async (name) => {
  await expect(runCommand('--mutant', name, '--seeds', SEEDS)).rejects.toMatchObject({ code: 3 })
})
