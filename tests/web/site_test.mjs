// The built site in headless Chromium, held against build/glassbox. Run by `./run web test`.
import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {mkdtemp, readFile, readdir, rm, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, before, describe, it} from 'node:test';
import {promisify} from 'node:util';
import {gzipSync} from 'node:zlib';

import {Chromium, serve} from './chromium.mjs';
import {Tab, control} from './tab.mjs';

const folder = 'build-web/site';
const stride = 'mesh.shape.attribute.0.stride';
// GL leaves these two pictures to the driver, so only their findings are compared.
const driversChoice = [
  'clinic:stride',  // Misread bytes give numbers too large to interpolate.
  'tests/data/mistakes/varying-name-mismatch.toml',  // Mesa links it; WebGL does not.
];
let browser, site, scratch;

async function desktop(...words) {
  const program = process.env.GLASSBOX ?? 'build/glassbox';
  const ended = await promisify(execFile)(program, words, {maxBuffer: 1 << 28}).catch((error) => {
    if (error.code !== 1) throw error;  // 1 says that it found something.
    return error;
  });
  return ended.stdout;
}

/** Declares a test that works in a new tab, and fails if the page logs or throws anything. */
function inTab(name, fragment, work, options = {}) {
  it(name, async () => {
    const tab = await Tab.open(browser, options);
    try {
      await tab.load(`${options.extra ? await serve(folder, options.extra) : site}#${fragment}`);
      await work(tab);
      assert.deepEqual(tab.complaints, []);
    } finally {
      await tab.close();
    }
  });
}

/** Holds the open scene's picture and findings against the desktop's for `scene`. */
async function assertLikeDesktop(tab, scene) {
  const [size, file] = ['320x240', join(scratch, 'desktop.png')];
  const [explained] = await Promise.all([
    desktop('explain', scene, '--json', '--size', size),
    desktop('render', scene, '-o', file, '--size', size),
  ]);
  const findings = JSON.parse(explained).findings.map(({id, field}) => [id, field]);
  assert.deepEqual({scene, findings: await tab.table('findings', size)}, {scene, findings});
  const unlike =
      await tab.difference(await tab.inspect('picture', size), await readFile(file, 'base64'));
  // Two rasterizers may round an edge differently.
  assert.ok(unlike < 0.005 || driversChoice.includes(scene), `${scene}: ${unlike} of it differs`);
  assert.equal(await tab.run(() => glassbox.canvas.getContext('webgl2').getError()), 0, scene);
  assert.deepEqual(tab.complaints, [], scene);
}

describe('the site', () => {
  before(async () => {
    [browser, site] = await Promise.all([Chromium.launch(), serve(folder)]);
    scratch = await mkdtemp(join(tmpdir(), 'glassbox-site-'));
  });
  after(() => Promise.all([browser.close(), rm(scratch, {recursive: true})]));

  it('is at most 1.5 MB compressed', async (test) => {
    let bytes = 0;
    for (const file of await readdir(folder, {withFileTypes: true})) {
      if (file.isFile()) bytes += gzipSync(await readFile(join(folder, file.name))).length;
    }
    test.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= 1500000);
  });

  inTab('shows every step as the desktop does, and asks nothing of other hosts', '', async (tab) => {
    const lessons = JSON.parse(await desktop('list', '--json'));
    const steps = lessons.flatMap(({id, steps}) => steps.map((step) => `${id}:${step.id}`));
    assert.ok(steps.length > lessons.length);
    // Backwards, since the first step is open already.
    for (const step of steps.reverse()) {
      await tab.follow(step);
      await assertLikeDesktop(tab, step);
    }
    assert.deepEqual(tab.requests.filter((url) => !url.startsWith(site)), []);
  }, {width: 1000, height: 600});

  inTab('explains each sample mistake as the desktop does', '', async (tab) => {
    const names = (await readdir('tests/data/mistakes')).filter((name) => /^[^.]*\.toml/.test(name));
    assert.ok(names.length > 0);
    for (const name of names) {
      const file = join('tests/data/mistakes', name);
      await tab.drop(name, await readFile(file, 'utf8'));
      await assertLikeDesktop(tab, file);
    }
  }, {width: 1000, height: 600});

  inTab('draws what WebGL lacks or does in another way as the desktop does', '', async (tab) => {
    for (const name of ['base-vertex', 'polygon-mode', 'polygon-offset', 'stencil-outline', 'scissor',
      'instances', 'constant-attribute', 'mipmaps', 'uniform-block', 'array-elements', 'initial-value']) {
      const file = `tests/data/right/${name}.toml`;
      await tab.drop(`${name}.toml`, await readFile(file, 'utf8'));
      await assertLikeDesktop(tab, file);
    }
  }, {width: 1000, height: 600});

  inTab('takes integers for floats in GLSL 330, as the desktop does', '', async (tab) => {
    const file = join(scratch, 'integers.toml');
    const scene = (await readFile('tests/data/right/mandelbrot.toml', 'utf8')).replaceAll('.0', '');
    assert.match(scene, /2 \* z\.x/);
    await writeFile(file, scene.replace('1000 &&', '20 &&').replace('/ 1000', '/ 20'));
    await tab.drop('integers.toml', await readFile(file, 'utf8'));
    await assertLikeDesktop(tab, file);
  });

  inTab('reads numbers beyond 32 bits as the desktop does', '', async (tab) => {
    const square = await readFile('tests/data/scenes/square.toml', 'utf8');
    const file = join(scratch, 'huge.toml');
    for (const key of ['stride', 'offset', 'size', 'count']) {
      for (const shift of [2 ** 32, -(2 ** 32)]) {
        const number = new RegExp(`(?<=^${key} = )\\d+`, 'm');
        const text = square.replace(number, (value) => Number(value) + shift);
        assert.notEqual(text, square);
        await writeFile(file, text);
        await tab.drop('huge.toml', text);
        await assertLikeDesktop(tab, file);
      }
    }
  }, {width: 1000, height: 600});

  inTab('opens every panel and the 3D view', 'objects:list', async (tab) => {
    await tab.press('p');
    const names = (await tab.table('controls')).map(([name]) => name);
    const panels = names.filter((name) => /^tab\.(?!lesson|sandbox)/.test(name));
    assert.ok(panels.length > 8);
    for (const name of [...panels, 'picture', 'picture.view3d']) await tab.click(name);
    await tab.keepScreenshot('panels');
    assert.equal(await tab.run(() => glassbox.canvas.getContext('webgl2').getError()), 0);
  });

  inTab('keeps a dragged vertex and a typed stride over a reload', 'square:strides', async (tab) => {
    const start = await tab.inspect('scene');
    await tab.drag('picture.vertex.0', [[10, -10], [30, -20]]);
    assert.notEqual(await tab.inspect('scene'), start);
    await tab.type(stride, '6');
    assert.equal(await tab.inspect('field', stride), '6');
    await tab.keepScreenshot('edited');
    const edited = await tab.inspect('scene');
    await writeFile(join(scratch, 'edited.toml'), edited);
    await assertLikeDesktop(tab, join(scratch, 'edited.toml'));
    await tab.load();
    assert.equal(await tab.inspect('scene'), edited);
  });

  inTab('fills the window pixel for pixel, and follows a finger', 'triangle:clipping', async (tab) => {
    const canvasSize = () => tab.run(() => [glassbox.canvas.width, glassbox.canvas.height]);
    assert.deepEqual(await canvasSize(), [2200, 1300]);
    const start = await tab.centre('picture.vertex.0');
    await tab.drag('picture.vertex.0', [[10, -10], [30, -20]], {finger: true});
    const end = await tab.centre('picture.vertex.0');
    assert.ok(Math.hypot(end.x - start.x - 30, end.y - start.y + 20) < 4, JSON.stringify(end));
    await tab.keepScreenshot('dense');
    await tab.resize(1000, 600, 1.25);
    await tab.until(async () => (await canvasSize()).join() === '1250,750');
  }, {width: 1100, height: 650, ratio: 2});

  inTab('scrolls a pane under a finger', 'square:3', async (tab) => {
    const cell = 'buffer.vertices.data.12';
    const start = await tab.centre(cell);
    await tab.drag('pane.geometry', [[0, -10], [0, -20]], {finger: true, from: [0, -72]});
    assert.equal((await tab.centre(cell)).y, start.y - 20);
  }, {width: 1100, height: 650});

  inTab('scrolls for a swipe that starts on a number, and drags it sideways', 'square:3', async (tab) => {
    const cell = 'buffer.vertices.data.12';
    const [start, scene] = [await tab.centre(cell), await tab.inspect('scene')];
    await tab.drag(cell, [[3, -10], [9, -20]], {finger: true});
    assert.equal((await tab.centre(cell)).y, start.y - 20);
    assert.equal(await tab.inspect('scene'), scene);
    await tab.drag(cell, [[10, 2], [30, 4]], {finger: true});
    assert.ok(await tab.inspect('field', cell) > 0.6);
  }, {width: 1100, height: 650});

  inTab('shows a word that is being composed, and keeps it on a tap elsewhere', 'square:3', async (tab) => {
    await tab.drag(stride, [], {finger: true});
    for (const text of ['4', '49', '48']) {
      await tab.send('Input.imeSetComposition', {text, selectionStart: text.length, selectionEnd: text.length});
      await tab.settle();
      assert.equal(await tab.inspect('field', stride), text);
    }
    const offset = 'mesh.shape.attribute.1.offset';
    await tab.drag(offset, [], {finger: true});
    assert.deepEqual([await tab.inspect('field', stride), await tab.inspect('field', offset)], ['48', '12']);
  });

  inTab('says so when the browser refuses the clipboard', 'star:star', async (tab) => {
    await tab.press('l', control);
    assert.match(await tab.inspect('notice'), /^Not copied/);
    await tab.click('menu.file');
    await tab.click('action.paste_share');
    assert.match(await tab.inspect('notice'), /does not let this page read/);
  }, {before: () => {
    navigator.clipboard.readText = navigator.clipboard.writeText = () => Promise.reject(new Error());
    document.execCommand = () => false;
  }});

  inTab('passes a scene on by the clipboard and by a link', 'star:star', async (tab) => {
    await tab.allowClipboard();
    const star = await tab.inspect('scene');
    await tab.press('l', control);
    const link = await tab.run(() => navigator.clipboard.readText());
    assert.ok(link.startsWith(`${site}#`), link);

    await tab.follow('triangle');
    await tab.press('v', control);
    assert.equal(await tab.inspect('scene'), star);

    const other = await Tab.open(browser);
    await other.load(link);
    assert.equal(await other.inspect('scene'), star);
    assert.equal(await other.run(() => location.hash), '', 'or a reload would undo edits');
    await other.close();
  });

  inTab('offers copied cells in the paste dialog', 'square:3', async (tab) => {
    await tab.allowClipboard();
    const cells = [[0, 0, 0, 1, 0, 0], [1, 0, 0, 0, 1, 0], [0, 1, 0, 0, 0, 1]];
    await tab.run((text) => navigator.clipboard.writeText(text),
                  cells.map((row) => row.join('\t')).join('\n'));
    await tab.click('geometry.paste');
    await tab.until(async () => (await tab.inspect('controls')).includes('paste.summary'));
    await tab.click('paste.apply');
    assert.equal(await tab.inspect('field', 'buffer.vertices.data'), cells.flat().join('\t'));
  });

  inTab("saves and opens through the browser's files", 'star:star', async (tab) => {
    const {browserContextId} = tab;
    await browser.send('Browser.setDownloadBehavior',
                       {behavior: 'allow', downloadPath: scratch, browserContextId});
    const star = await tab.inspect('scene');
    await tab.press('s', control);
    const saved = async () => (await readdir(scratch)).find((name) => /^star.*toml$/.test(name));
    await tab.until(saved);

    await tab.follow('triangle');
    await tab.send('Page.setInterceptFileChooserDialog', {enabled: true});
    const asked = tab.next('Page.fileChooserOpened');
    await tab.press('o', control);
    const {backendNodeId} = await asked;
    await tab.send('DOM.setFileInputFiles', {backendNodeId, files: [join(scratch, await saved())]});
    await tab.until(async () => await tab.inspect('scene') === star);
  });

  inTab('keeps the edit through a lost context, even with no storage', 'square:strides', async (tab) => {
    await tab.type(stride, '12');
    const picture = await tab.inspect('picture', '64x64');
    await tab.run(() => {
      window.loser = glassbox.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      loser.loseContext();
    });
    await tab.until(async () => /taken the graphics away/.test(await tab.cover()));
    await tab.run(() => loser.restoreContext());
    await tab.until(async () => await tab.cover() === '');
    await tab.settle();
    await tab.keepScreenshot('restored');
    assert.equal(await tab.inspect('field', stride), '12');
    assert.equal(await tab.inspect('picture', '64x64'), picture);
    tab.complaints = tab.complaints.filter((text) => !text.includes('CONTEXT_LOST'));
  }, {before: () => {
    for (const name of ['localStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {get() { throw new Error(); }});
    }
  }});

  inTab("offers a teacher's lessons", 'mine', async (tab) => {
    assert.match(await tab.inspect('messages'), /^lessons\/typo\.toml:1[^\n]*$/);
    assert.match(await tab.inspect('field', 'program.main.fragment'), /Ours/);
  }, {extra: {
    'lessons/index.txt': '\uFEFF# Ours\r\ntypo.toml\r\nweek 1/my lesson.toml \r\n\r\nweek 1\\shaders\\ours.frag\r\n',
    'lessons/typo.toml': 'title = "Typo',
    'lessons/week 1/shaders/ours.frag': 'void main() { gl_FragColor = vec4(1.0); }  // Ours',
    'lessons/week 1/my lesson.toml': `format = 1
      id = "mine"
      title = "Mine"
      [[scene.one.program]]
      name = "main"
      vertex = { file = "position.vert" }
      fragment = { file = "shaders/ours.frag" }
      [[step]]
      title = "First"
      text = "Look."
      scene = "one"`.replace(/^ +/gm, ''),
  }});

  inTab('says what is wrong with a link or a list of lessons, and runs', 'sqare:2', async (tab) => {
    assert.match(await tab.inspect('messages'), /gone\.toml[^]*"square"/);
    assert.equal(await tab.cover(), '');
    tab.complaints = tab.complaints.filter((text) => !text.includes('404'));
  }, {extra: {'lessons/index.txt': 'gone.toml'}});

  inTab('says so if there is no WebGL2', '', async (tab) => {
    assert.match(await tab.cover(), /needs WebGL2/);
    await tab.keepScreenshot('no-webgl2');
  }, {before: () => void (HTMLCanvasElement.prototype.getContext = () => null)});
});
