#!/usr/bin/env node
// A workspace links its bins before anything is built, so the manifest cannot name the built file.
import './dist/bin.js';
