// Fetches the program and the teacher's lessons, starts it, and says so if it cannot run.
'use strict';

const element = (id) => document.getElementById(id);

/** Covers the program with a message. The empty one uncovers it. */
function cover(message) {
  element('cover').hidden = message === '';
  element('message').textContent = message;
  element('progress').hidden = true;
  element('reload').hidden = false;
}

function hasWebGl2() {
  const gl = document.createElement('canvas').getContext('webgl2');
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return gl !== null;
}

function fetchLessonFile(name) {
  const address = `lessons/${name.split('/').map(encodeURIComponent).join('/')}`;
  return fetch(address, {cache: 'no-cache'}).catch(() => Response.error());
}

/** The files that lessons/index.txt names. One that cannot be fetched has no bytes. */
async function fetchLessons() {
  const index = await fetchLessonFile('index.txt');
  // Some hosts answer for a missing file with a page of their own.
  if (!index.ok || index.headers.get('Content-Type')?.includes('html')) return [];
  const lines = (await index.text()).split(/[\r\n]/).map((line) => line.trim());
  const names = lines.filter((line) => line && !line.startsWith('#'));
  return Promise.all(names.map(async (line) => {
    const name = line.replaceAll('\\', '/');
    const file = await fetchLessonFile(name);
    return {name, bytes: file.ok ? new Uint8Array(await file.arrayBuffer()) : null};
  }));
}

async function load() {
  element('reload').onclick = () => location.reload();
  if (!hasWebGl2()) {
    cover('Glassbox needs WebGL2, and this browser does not offer it. Turn on graphics ' +
          'acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari.');
    return;
  }
  try {
    const [program, lessons, files] = await Promise.all([
      createGlassbox({
        canvas: element('canvas'), keyboard: element('keyboard'), cover, noInitialRun: true,
      }),
      fetchLessons(),
      SavedFiles.open(),
    ]);
    Object.assign(program, {lessons, files});
    program.callMain();
    window.glassbox = program;
  } catch (error) {
    cover(`Glassbox could not start: ${error.message ?? error}`);
    throw error;
  }
}

load();
