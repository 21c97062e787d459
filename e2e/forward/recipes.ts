import { fileURLToPath } from 'node:url'
import { transformSync } from 'esbuild'
import { readPage } from '../../scripts/docs/page.mjs'

const AsyncFunction = (async () => {}).constructor

/** The samples of a page under docs/, to run as they are written. */
export function recipesOf(page: string) {
  const { samples } = readPage(fileURLToPath(new URL(`../../docs/${page}.md`, import.meta.url)))
  const unused = new Set(samples.map(({ code }) => code))
  return {
    /** Runs the sample that holds `marker`. `given` stands for what it imports and declares. */
    async run(marker: string, given: object): Promise<void> {
      const { code } = samples.find((sample) => sample.code.includes(marker))
      unused.delete(code)
      const body = code.replace(/^import .*$/gm, '')
      const script = transformSync(body, { loader: 'ts', target: 'es2022' })
      await AsyncFunction(...Object.keys(given), script.code)(...Object.values(given))
    },
    unused: () => [...unused],
  }
}
