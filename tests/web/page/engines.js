// Plays baked characters in Phaser and PixiJS, by the calls that the manual gives, for the tests.

/** Each plays every figure in one picture, and gives a function that moves time on and reads it. */
export const players = {
  async phaser({ library, url, isPaged, figures, light, width, height, background }) {
    const Phaser = await import(`../vendor/${library}`);
    const scene = await new Promise((resolve) => {
      function preload() {
        const [textureURL, atlasURL] = [`${url}.png`, `${url}.json`];
        if (isPaged) this.load.multiatlas("hero", atlasURL, url.replace(/[^/]*$/, ""));
        else if (!light) this.load.atlas("hero", textureURL, atlasURL);
        else this.load.atlas({ key: "hero", textureURL, atlasURL, normalMap: `${url}_n.png` });
        this.load.animation("hero-animations", `${url}.json`);
      }
      function create() {
        resolve(this);
      }
      const render = { pixelArt: true, preserveDrawingBuffer: true };
      const settings = { width, height, render, backgroundColor: background, banner: false };
      new Phaser.Game({ ...settings, type: Phaser.WEBGL, scene: { preload, create } });
    });
    await new Promise(requestAnimationFrame);
    scene.game.loop.stop();
    const sprites = figures.map(({ x, y, animation }) =>
      scene.add.sprite(x, y, "hero").play(`hero/${animation}`),
    );
    if (light) {
      scene.lights.enable().setAmbientColor(0).addLight(light.x, light.y, 400);
      for (const sprite of sprites)
        if (sprite.setLighting) sprite.setLighting(true);
        else sprite.setPipeline("Light2D");
    }
    // The same file, as Aseprite's own exports are loaded.
    const cached = scene.cache.json;
    cached.add("hero", cached.get("hero-animations"));
    const tagged = isPaged ? [] : scene.anims.createFromAseprite("hero");
    if (
      tagged.some(
        ({ key, frames }) => frames.length !== scene.anims.get(`hero/${key}`).frames.length,
      )
    )
      throw new Error("the tags and the animations differ");
    let now = 0;
    return (ticks, tick) => {
      for (let at = 1; at < ticks; at++) scene.game.headlessStep((now += tick), tick);
      scene.game.step((now += tick), tick);
      return scene.game.canvas.toDataURL();
    };
  },

  async pixi({ library, url, figures, width, height, background }) {
    const { AnimatedSprite, Application, Assets, Texture, Ticker } = await import(
      `../vendor/${library}`
    );
    const app = new Application();
    await app.init({ width, height, background, preserveDrawingBuffer: true, autoStart: false });
    const sheet = await Assets.load(`${url}.json`);
    Ticker.shared.autoStart = false;
    for (const { x, y, animation } of figures) {
      const textures = sheet.data.animations[animation].map((name) => Texture.from(name));
      const loop = sheet.data.meta.loop[animation];
      app.stage.addChild(new AnimatedSprite({ textures, loop, autoPlay: true, x, y }));
    }
    Ticker.shared.stop();
    let now = (Ticker.shared.lastTime = 0);
    return (ticks, tick) => {
      for (let at = 0; at < ticks; at++) Ticker.shared.update((now += tick));
      app.render();
      return app.canvas.toDataURL();
    };
  },
};
