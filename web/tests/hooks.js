// Gives a file's tests one browser, and each test its own tabs.

import { after, afterEach, before } from 'node:test';
import { closeTabs, startBrowser, stopBrowser } from './harness.js';

before(startBrowser);
afterEach(closeTabs);
after(stopBrowser);
