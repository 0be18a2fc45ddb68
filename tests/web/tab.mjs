// Glassbox in a browser tab, worked by real input events. Controls are found by their names.
import {writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

export const control = 2;  // As a modifier.

export class Tab {
  /** Whatever the page or its GL context has logged or thrown. */
  complaints = [];
  requests = [];

  /** A tab has storage of its own, or that of `beside`. `before` runs ahead of the page's scripts. */
  static async open(browser, {width = 1280, height = 720, ratio = 1, before, beside} = {}) {
    const {browserContextId} = beside ?? await browser.send('Target.createBrowserContext');
    const {targetId} = await browser.send('Target.createTarget', {url: '', browserContextId});
    const {sessionId} = await browser.send('Target.attachToTarget', {targetId, flatten: true});
    const tab = Object.assign(new Tab(), {browser, browserContextId, targetId, sessionId});
    tab.on('Runtime.exceptionThrown', ({exceptionDetails: details}) => {
      tab.complaints.push(details.exception?.description ?? details.text);
    });
    tab.on('Runtime.consoleAPICalled', ({args}) => tab.complaints.push(args[0]?.value));
    tab.on('Log.entryAdded', ({entry}) => {
      // Glassbox reads vertices and pixels back on purpose.
      if (!/performance/i.test(entry.text)) tab.complaints.push(entry.text);
    });
    tab.on('Network.requestWillBeSent', ({request}) => tab.requests.push(request.url));
    for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await tab.send(`${domain}.enable`);
    await tab.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    await tab.resize(width, height, ratio);
    if (before) await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: `(${before})()`});
    return tab;
  }

  send(method, params) {
    return this.browser.send(method, params, this.sessionId);
  }

  on(event, listener) {
    this.browser.on(event, (params, from) => from === this.sessionId && listener(params));
  }

  next(event) {
    return new Promise((resolve) => this.on(event, resolve));
  }

  close() {
    const {browserContextId} = this;
    return this.browser.send('Target.disposeBrowserContext', {browserContextId});
  }

  /** Ends its process, as running out of memory does. */
  async crash() {
    const crashed = this.next('Inspector.targetCrashed');
    this.send('Page.crash').catch(() => {});
    await crashed;
    await this.browser.send('Target.closeTarget', {targetId: this.targetId});
  }

  allowClipboard() {
    const {browserContextId} = this;
    const permissions = ['clipboardReadWrite', 'clipboardSanitizedWrite'];
    return this.browser.send('Browser.grantPermissions', {permissions, browserContextId});
  }

  resize(width, height, ratio) {
    this.ratio = ratio;
    return this.send('Emulation.setDeviceMetricsOverride',
                     {width, height, deviceScaleFactor: ratio, mobile: false});
  }

  /** Runs a function in the page. */
  async run(action, ...values) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
      expression: `(${action})(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  async until(condition, what = condition) {
    for (const started = Date.now(); !await condition(); await sleep(25)) {
      if (Date.now() - started > 60000) throw new Error(`Never true: ${what}`);
    }
  }

  /** Loads the page, or reloads it, and waits until it runs or has said why not. */
  async load(url) {
    const loaded = this.next('Page.loadEventFired');
    await (url ? this.send('Page.navigate', {url}) : this.send('Page.reload'));
    await loaded;
    await this.until(() => this.run(() => document.getElementById('progress').hidden));
    if (await this.run(() => 'glassbox' in window)) await this.settle();
  }

  /** The message that covers the program, or "". */
  cover() {
    return this.run(() => document.getElementById('message').textContent);
  }

  /** See src/app/browser/inspect.h. */
  inspect(question, argument = '') {
    return this.run((...words) => {
      const answer = glassbox.ccall('inspect', 'number', ['string', 'string'], words);
      const text = glassbox.UTF8ToString(answer);
      glassbox._free(answer);
      return text;
    }, question, argument);
  }

  async table(question, argument) {
    const lines = (await this.inspect(question, argument)).split('\n');
    return lines.filter(Boolean).map((line) => line.split('\t'));
  }

  /** Waits until no frame is due, or for a few if something keeps moving. */
  async settle(frames = 8) {
    do {
      await this.run(() => new Promise(requestAnimationFrame));
    } while (--frames > 0 && await this.inspect('busy'));
  }

  async follow(fragment) {
    await this.run((hash) => new Promise((resolve) => {
      addEventListener('hashchange', () => resolve(), {once: true});
      location.hash = hash;
    }), fragment);
    await this.settle(3);
  }

  /** `files` maps names to texts. */
  dropFiles(files) {
    return this.run((files) => {
      const dataTransfer = new DataTransfer();
      for (const name in files) dataTransfer.items.add(new File([files[name]], name));
      dispatchEvent(new DragEvent('drop', {dataTransfer}));
    }, files);
  }

  async drop(name, text) {
    const before = await this.inspect('scene');
    await this.dropFiles({[name]: text});
    await this.until(async () => await this.inspect('scene') !== before);
    await this.settle(3);
  }

  /** The share of pixels, from 0 to 1, in which two PNG files (in base64) clearly differ. */
  difference(first, second) {
    return this.run(async (...files) => {
      const [a, b] = await Promise.all(files.map(async (file) => {
        const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
        const image = await createImageBitmap(new Blob([bytes]));
        const canvas = new OffscreenCanvas(image.width, image.height);
        const context = canvas.getContext('2d', {willReadFrequently: true});
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data;
      }));
      let unlike = 0;
      for (let i = 0; i < a.length; i += 4) {
        if (![0, 1, 2].every((channel) => Math.abs(a[i + channel] - b[i + channel]) <= 8)) ++unlike;
      }
      return unlike / (a.length / 4);
    }, first, second);
  }

  /** In CSS pixels. */
  async centre(name) {
    const controls = await this.table('controls');
    const found = controls.find((row) => row[0] === name);
    if (!found) throw new Error(`No ${name} among ${controls.map((row) => row[0]).join(' ')}`);
    const [left, top, right, bottom] = found.slice(1).map((value) => value / this.ratio);
    return {x: (left + right) / 2, y: (top + bottom) / 2};
  }

  async #mouse(type, point, buttons) {
    const button = type === 'mouseMoved' && !buttons ? 'none' : 'left';
    await this.send('Input.dispatchMouseEvent', {type, ...point, button, buttons, clickCount: 1});
    await this.settle(2);
  }

  async #finger(type, ...touchPoints) {
    await this.send('Input.dispatchTouchEvent', {type, touchPoints});
    await this.settle(3);
  }

  async click(name) {
    await this.drag(name, []);
  }

  /** Starts at the offset `from` from the control's centre; `path` lists offsets from there. */
  async drag(name, path, {finger = false, from = [0, 0]} = {}) {
    const centre = await this.centre(name);
    const start = {x: centre.x + from[0], y: centre.y + from[1]};
    const points = path.map(([x, y]) => ({x: start.x + x, y: start.y + y}));
    if (finger) {
      // With no frame between the touch and its first move, a slow machine cannot make it a hold.
      await Promise.all([this.#finger('touchStart', start),
        ...points.slice(0, 1).map((point) => this.#finger('touchMove', point))]);
      for (const point of points.slice(1)) await this.#finger('touchMove', point);
      await this.#finger('touchEnd');
    } else {
      await this.#mouse('mouseMoved', start, 0);
      await this.#mouse('mousePressed', start, 1);
      for (const point of points) await this.#mouse('mouseMoved', point, 1);
      await this.#mouse('mouseReleased', points.at(-1) ?? start, 0);
    }
    await this.settle();
  }

  /** `key` is a letter, a digit, or a name such as Enter. */
  async press(key, modifiers = 0) {
    const single = key.length === 1;
    const code = !single ? key : /\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`;
    const event = {key, code, modifiers};
    if (single) event.windowsVirtualKeyCode = key.toUpperCase().charCodeAt(0);
    const text = single && !modifiers ? key : undefined;
    await this.send('Input.dispatchKeyEvent', {type: 'keyDown', ...event, text});
    await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
    await this.settle();
  }

  /** Clicks a field, replaces its text and presses Enter. */
  async type(name, text) {
    await this.click(name);
    await this.press('a', control);
    for (const key of [...text, 'Enter']) await this.press(key);
  }

  /** Writes NAME.png if the environment variable GLASSBOX_SCREENSHOTS names a folder. */
  async keepScreenshot(name) {
    const folder = process.env.GLASSBOX_SCREENSHOTS;
    if (!folder) return;
    const {data} = await this.send('Page.captureScreenshot');
    await writeFile(join(folder, `${name}.png`), data, 'base64');
  }
}
