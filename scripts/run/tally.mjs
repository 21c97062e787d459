import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { cache, readJson } from '../project.mjs'

/** Gives the test runners' commands, and adds up the JSON reports that they then write. */
export class Tally {
  #folder = join(cache, `reports-${process.pid}`)

  constructor() {
    process.on('exit', () => rmSync(this.#folder, { recursive: true, force: true }))
  }

  /** @param {string[]} args */
  vitest(...args) {
    const report = `--outputFile.json=${join(this.#folder, 'vitest.json')}`
    return ['vitest', 'run', '--reporter=default', '--reporter=json', report, ...args]
  }

  /** @param {string[]} args */
  playwright(...args) {
    process.env.PLAYWRIGHT_JSON_OUTPUT_FILE = join(this.#folder, 'playwright.json')
    return ['playwright', 'test', '--reporter=list,json', ...args]
  }

  /**
   * A task that broke with no failing test, in lint say, counts as one failure.
   * @param {{ broken: boolean }} task
   */
  summary({ broken }) {
    const { numPassedTests = 0, numFailedTests = 0 } = this.#read('vitest.json')
    const { expected = 0, unexpected = 0 } = this.#read('playwright.json').stats ?? {}
    const failed = Math.max(numFailedTests + unexpected, broken ? 1 : 0)
    return `${numPassedTests + expected} passed, ${failed} failed`
  }

  /** @param {string} name */
  #read(name) {
    const file = join(this.#folder, name)
    return existsSync(file) ? readJson(file) : {}
  }
}
