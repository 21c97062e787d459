import { test as base } from '@playwright/test'
import { type Edge, type EdgeOptions, startEdge } from '../../support/edge.ts'
import { Lab, SECRET } from '../lab.ts'

/** A `Lab` on a Worker that serves `workers/probes.ts`. */
export class StrictLab extends Lab {
  /** The object of this test in a binding, whose methods can be called from here. */
  object(binding: string, name: string = this.name) {
    const call = (method, ...args) => this.call('/probe', binding, name, method, ...args)
    return new Proxy({}, { get: (_, method) => call.bind(null, method) })
  }

  /** This test's queue in a binding, over HTTP. */
  queueIn(binding: string, options = {}, name?: string) {
    return this.open({ url: `${this.edge.url}/${binding}`, transport: 'http', ...options }, name)
  }
}

/** Tests on a Worker in `workers/`, each class of which is bound under its own name. */
export function testOn(file: string, classes: string[], options: Partial<EdgeOptions> = {}) {
  return base.extend<{ lab: StrictLab }, { edge: Edge }>({
    edge: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
      async ({}, use) => {
        const edge = await startEdge({
          entry: new URL(`../workers/${file}`, import.meta.url),
          objects: Object.fromEntries(classes.map((name) => [name, name])),
          vars: { DUEQ_TOKEN: SECRET },
          quiet: !process.env.DUEQ_LOUD,
          ...options,
        })
        await use(edge)
        await edge.stop()
      },
      { scope: 'worker' },
    ],
    async lab({ edge }, use) {
      const lab = new StrictLab(edge)
      await use(lab)
      await lab.close()
    },
  })
}
