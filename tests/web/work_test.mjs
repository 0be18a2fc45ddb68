// Saved work in the browser's own storage, by real input. Run by `./run web test`.
import assert from 'node:assert/strict';
import {readFile, readdir} from 'node:fs/promises';
import {join} from 'node:path';
import {after, before, describe, it} from 'node:test';
import {deflateSync} from 'node:zlib';

import {Chromium, serve} from './chromium.mjs';
import {Tab, control} from './tab.mjs';

const stride = 'mesh.shape.attribute.0.stride';
const size = {width: 1280, height: 800};
let browser, site;

/** Runs `work` with a function that opens tabs which share their storage. */
async function inOneBrowser(work, options = {}) {
  const first = await Tab.open(browser, {...size, ...options});
  try {
    await work(first, async (fragment) => {
      const tab = await Tab.open(browser, {...size, beside: first});
      await tab.load(`${site}#${fragment}`);
      return tab;
    });
  } finally {
    await first.close();
  }
}

const linkTo = (scene) => `glassbox1:${deflateSync(scene).toString('base64url')}`;
const listed = async (tab) => (await tab.table('work')).map((row) => row[2]);
const shows = async (tab, name) => (await tab.table('controls')).some((row) => row[0] === name);

/** A learner's homework whose only answer has this stride. */
function homeworkOf(name, square, bytes) {
  const answer = square.replace('format = 1', '').replace('stride = 24', `stride = ${bytes}`)
      .replace(/^(\[+)(?=[a-z])/gm, '$1answer.stride.');
  return `format = 1\nname = "${name}"\nlesson = "square"\n[answer.stride]\n${answer}`;
}

/** Two tabs of one user, and the scenes that they have made and still want. */
class Life {
  wanted = new Set();
  #edits = 0;

  constructor(seed, tabs, openTab, square) {
    Object.assign(this, {seed, tabs, openTab, square});
  }

  below(count) {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return (this.seed >>> 8) % count;
  }

  async act() {
    const which = this.below(2);
    const tab = this.tabs[which];
    const acts = [
      'edit', 'edit', 'edit', 'edit', 'edit', 'step', 'link', 'reset', 'showMe', 'homework',
      'carryOn', 'reopen', 'reload', 'kill',
    ];
    const act = acts[this.below(acts.length)];
    await tab.send('Page.bringToFront');
    await tab.settle();
    await this[act](tab, which);
    await this.tabs[which].settle();
    for (const other of this.tabs) {
      await other.until(async () => {
        const have = await listed(other);
        return [...this.wanted].every((scene) => have.includes(scene));
      }, `all is listed after ${act}`);
    }
  }

  async edit(tab) {
    const before = await tab.inspect('fingerprint');
    await tab.click(stride);
    await tab.send('Input.insertText', {text: String(48 + 4 * ++this.#edits)});
    await tab.settle();
    await tab.press('Enter');
    this.wanted.delete(before);
    this.wanted.add(await tab.inspect('fingerprint'));
  }

  async step(tab) {
    const fragment = ['square:stride', 'square:interleaved'][this.below(2)];
    if (await tab.run(() => location.hash) !== `#${fragment}`) await tab.follow(fragment);
  }

  link(tab) {
    return tab.follow(linkTo(this.square));
  }

  reset(tab) {
    return tab.click('action.reset');
  }

  async showMe(tab) {
    if (await shows(tab, 'action.show_me')) await tab.click('action.show_me');
  }

  /** Its mark is its own, whatever the browser held. */
  async homework(tab) {
    const passes = this.below(2) === 0;
    const before = await listed(tab);
    await tab.dropFiles({'work.toml': homeworkOf(`Learner ${this.seed}`, this.square, passes ? 24 : 48)});
    await tab.until(async () => await tab.inspect('learner') === `Learner ${this.seed}`);
    assert.equal(await tab.inspect('ticks'), passes ? 'stride' : '');
    assert.deepEqual(await listed(tab), before);
  }

  async carryOn(tab) {
    if (await shows(tab, 'visit.carry_on')) await tab.click('visit.carry_on');
  }

  async reopen(tab) {
    const scenes = await listed(tab);
    if (scenes.length === 0) return;
    const row = this.below(Math.min(scenes.length, 5));
    await tab.press('e', control);
    await tab.click(`work.open.${row}`);
    assert.equal(await tab.inspect('fingerprint'), scenes[row]);
  }

  reload(tab) {
    return tab.load();
  }

  /** The page gets no word of it. */
  async kill(tab, which) {
    await tab.crash();
    this.tabs[which] = await this.openTab('square:stride');
  }
}

describe('saved work', () => {
  before(async () => {
    [browser, site] = await Promise.all([Chromium.launch(), serve('build-web/site')]);
  });
  after(() => browser.close());

  it('is never lost or mixed, whatever happens', async (test) => {
    for (let seed = 1; seed <= (process.env.GLASSBOX_WORK_SEEDS ?? 2); ++seed) {
      await inOneBrowser(async (_, openTab) => {
        const tabs = [await openTab('square:interleaved'), await openTab('square:stride')];
        const life = new Life(seed, tabs, openTab, await tabs[0].inspect('scene'));
        for (let event = 0; event < 40; ++event) await life.act();
        const last = await listed(await openTab(''));
        assert.deepEqual([...life.wanted].filter((scene) => !last.includes(scene)), []);
        assert.ok(life.wanted.size > 2);
        test.diagnostic(`seed ${seed}: ${life.wanted.size} scenes`);
      });
    }
  });

  it('of format 1 opens whole, and moves out of local storage', async () => {
    const folder = 'tests/data/format-1/saved-in-class';
    const texts = {};
    for (const file of await readdir(folder, {recursive: true})) {
      if (file.endsWith('.toml')) texts[file] = await readFile(join(folder, file), 'utf8');
    }
    await inOneBrowser(async (tab, openTab) => {
      await tab.load(`${site}#triangle`);
      await tab.run(async (texts) => {
        for (const name in texts) localStorage.setItem(`glassbox/${name}`, texts[name]);
      }, texts);
      const later = await openTab('square:stride');
      await later.until(async () => {
        const names = await later.run(() => Object.keys(localStorage));
        return names.every((name) => name === 'glassbox/settings.toml');
      });
      await later.load();
      assert.equal((await listed(later)).length, 10);
      assert.equal(await later.inspect('field', stride), '48');
      assert.equal(await later.inspect('ticks'), 'stride\telements');
    });
  });

  it('follows another tab, and comes back in each tab as that tab left it', async () => {
    await inOneBrowser(async (one, openTab) => {
      await one.load(`${site}#square:stride`);
      const start = await one.inspect('scene');
      const other = await openTab('square:stride');
      await other.type(stride, '24');
      await one.until(async () => await one.inspect('ticks') === 'stride');
      await one.until(async () => await one.inspect('field', stride) === '24');
      await other.keepScreenshot('eviction');

      await other.follow(linkTo(start));
      await other.type(stride, '8');
      await one.click('tab.sandbox');
      await other.load();
      assert.equal(await other.inspect('field', stride), '8');
      await other.click('action.reset');
      assert.equal(await other.inspect('scene'), start);
    });
  });

  it('has room for more than local storage does, and says when there is none', async () => {
    await inOneBrowser(async (tab) => {
      await tab.load(`${site}#square:interleaved`);
      const spare = Array.from({length: 1000000}, (_, i) => i * 7919 % 1000003);
      const square = await tab.inspect('scene');
      await tab.drop('large.toml', `${square}\n[[buffer]]\nname = "spare"\ndata = [${spare}]\n`);
      await tab.type(stride, '48');
      await tab.load();
      assert.equal(await tab.inspect('field', stride), '48');
      assert.ok((await tab.inspect('scene')).length > 5e6);

      await tab.follow('square:interleaved');
      await tab.run(() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };
      });
      await tab.type(stride, '40');
      await tab.until(() => shows(tab, 'alert.unsaved'));
      await tab.run(() => void (IDBObjectStore.prototype.put = window.put));
      await tab.until(async () => !await shows(tab, 'alert.unsaved'));
      await tab.load();
      assert.equal(await tab.inspect('field', stride), '40');
    });
  });
});
