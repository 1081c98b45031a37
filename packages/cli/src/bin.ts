#!/usr/bin/env node
import { main } from './main.js';
import { processIo } from './io.js';

const status = await main(process.argv.slice(2), processIo());
// A failed write to standard output may have set it already.
process.exitCode ||= status;
