// @vitest-environment jsdom
import { testInEmulatedDom } from './cases.ts'

testInEmulatedDom()
