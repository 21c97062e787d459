import { manifest } from '../project.mjs'

/** The oldest browsers that dueq supports, as docs/install.md states them. */
export const OLDEST_BROWSERS = {
  chrome: '111',
  chrome_android: '111',
  edge: '111',
  firefox: '126',
  firefox_android: '126',
  safari: '16.4',
  safari_ios: '16.4',
}

/** @type {string} */
export const OLDEST_NODE = manifest.engines.node.replace('>=', '')
