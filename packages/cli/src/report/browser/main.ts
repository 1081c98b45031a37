import { enableCopy } from './copy.js';
import { byId } from './dom.js';
import { startTimeline } from './timeline.js';
import { unpack } from './unpack.js';

for (const element of document.querySelectorAll<HTMLElement>('[data-scripted]')) element.hidden = false;
if (document.getElementById('copy')) enableCopy(byId('copy'), byId('configuration'));
// The charts of a report on latency need no script.
if (document.getElementById('series')) startTimeline(unpack(byId('series').textContent));
