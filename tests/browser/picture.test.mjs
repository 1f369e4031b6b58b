// The Encode and Compile sections.
import assert from "node:assert/strict";
import { test } from "node:test";
import sharp from "sharp";
import { address, fidelity, frqi, greyImage, pattern, runQasm, sum, upload } from "./truth.mjs";
import { assertNear, NOT_IN_WEBKIT, useSite } from "./visit.mjs";

const open = useSite();

test("it opens on a digit, whose circuit does better than the paper's layout", async (t) => {
  const visit = await open(t);
  await visit.page.locator("#curve [aria-busy=false]").waitFor();
  assert.ok((await visit.number("Fidelity")) > 96);
  assert.ok((await visit.number("CNOTs")) <= 80);
  assert.equal(await visit.number("CNOTs if exact"), 1024);

  const curve = await visit.table("curve");
  const best = (layout) => curve.findLast(([name]) => name === layout)[2];
  assertNear(100 * best("auto"), await visit.number("Fidelity"), 0.005);
  assert.ok(best("auto") > best("paper"));

  // Rounding differs between the two builds, and may lead them to neighbouring optima.
  assertNear((await visit.runCommand("#compile")).mean_fidelity, best("auto"), 0.01);

  const figure = await visit.download(visit.button(/^Save as PNG/, "#curve"));
  assert.ok((await sharp(figure).stats()).channels[0].stdev > 5, "the saved figure is not blank");
  await visit.assertNoBanner();
});

test("the figures about an opened picture agree with the definitions", async (t) => {
  const pixels = pattern(16);
  const name = "-<img src=x onerror=alert(1)> it's.png";
  const permissions = ["clipboard-read", "clipboard-write"];
  const visit = await open(t, "#size=16&cnots=20&effort=fast&shots=200", { permissions });
  await visit.choose("Open a photo", upload(name, await greyImage(pixels).png().toBuffer()));
  await visit.page.locator("#compile code", { hasText: "onerror" }).waitFor();
  await visit.fitted();

  await t.test("the state, and a pixel's address and angle", async () => {
    const exact = frqi(pixels);
    (await visit.table("pixel")).forEach(([i, amplitude]) =>
      assertNear(amplitude, exact[i], 1e-10),
    );
    const picture = visit.page.locator(".inspected");
    const cell = (await picture.boundingBox()).width / 16;
    await picture.hover({ position: { x: 12.5 * cell, y: 3.5 * cell } });
    await visit.stat("Address", address(3, 12, 16).toString(2).padStart(8, "0"));
    assertNear(await visit.number("Angle"), (90 * pixels[3 * 16 + 12]) / 255, 0.051);
  });

  await t.test("truncation loses something until the bonds are wide enough", async () => {
    assert.ok((await visit.number("Kept")) < 100);
    await visit.field("Bond dimension").fill("16");
    await visit.stat("Kept", "100.0%");
    assert.deepEqual(await visit.pixels("The picture truncated to this bond dimension"), pixels);
  });

  await t.test("fidelity, CNOTs and PSNR are those of the downloads", async () => {
    const qasm = (await visit.download(visit.button("OpenQASM"))).toString();
    assertNear(await visit.number("Fidelity"), 100 * fidelity(runQasm(qasm), frqi(pixels)), 0.005);
    assert.equal(await visit.number("CNOTs"), qasm.match(/^cx /gm).length);
    const png = await visit.download(visit.button("Result PNG"));
    const result = [...(await sharp(png).extractChannel(0).raw().toBuffer())];
    const squares = sum(result.map((value, pixel) => ((value - pixels[pixel]) / 255) ** 2));
    assertNear(await visit.number("PSNR"), -10 * Math.log10(squares / pixels.length), 0.1);
    assert.match((await visit.download(visit.button("PennyLane"))).toString(), /import pennylane/);
  });

  await t.test("the scrubber runs from |0...0> to the whole circuit", async () => {
    await visit.field("Blocks applied").press("End");
    await visit.stat("So far", await visit.stat("Fidelity"));
    await visit.field("Blocks applied").press("Home");
    await visit.stat("So far", `${(100 * frqi(pixels)[0] ** 2).toFixed(2)}%`);
  });

  await t.test("the pixels never seen are those that no shot hit", async () => {
    const counts = (await visit.table("shots")).map(([, count]) => count);
    assert.equal(sum(counts), 200);
    const unseen = pixels.filter((_, index) => counts[index] + counts[256 + index] === 0);
    assert.equal(await visit.number("Pixels never seen"), unseen.length);
  });

  await t.test("the file's name stays text in the copied command", NOT_IN_WEBKIT, async () => {
    await visit.button("Copy command", "#compile").click();
    await visit.button("Copied").waitFor();
    assert.equal(
      await visit.page.evaluate(() => navigator.clipboard.readText()),
      String.raw`qixel compile './-<img src=x onerror=alert(1)> it'\''s.png' --size 16 --grey` +
        " --cnots 20 --effort fast -o circuit.npz",
    );
  });

  await t.test("a fit that is under way says so, and no bar is saved with it", async () => {
    await visit.field("Effort", "#compile").selectOption("best");
    await visit.page.locator("#overview", { hasText: /Fitting….*so far/ }).waitFor();
    assert.equal(await visit.page.locator("figure .body progress").count(), 0);
    await visit.field("Effort", "#compile").selectOption("fast");
    await visit.page.locator("#overview", { hasText: "dB PSNR" }).waitFor();
  });

  await t.test("more CNOTs do better, and a reload gives the same result", async () => {
    const before = await visit.number("Fidelity");
    await visit.field("CNOT budget", "#compile").fill("48");
    await visit.fitted();
    const after = await visit.number("Fidelity");
    assert.ok(after > before);
    await visit.reloadWith("cnots=48");
    await visit.fitted();
    assert.equal(await visit.number("Fidelity"), after);
  });

  await t.test("a file that is no picture gets a message and changes nothing", async () => {
    await visit.choose("Open a photo", upload("notes.png", Buffer.from("Dear diary")));
    await visit.banner(/notes\.png/);
    assert.deepEqual(await visit.pixels("The original picture"), pixels);
  });
});

test("a dropped phone photo is upright and in colour; a pasted grey one is grey", async (t) => {
  const visit = await open(t, "#size=8&cnots=16&effort=fast");
  // Stored with its left half red. Orientation 6 brings that half to the top.
  const raw = Uint8Array.from({ length: 64 * 64 * 3 }, (_, i) =>
    i % 3 === 0 && i % 192 < 96 ? 255 : 0,
  );
  const image = sharp(raw, { raw: { width: 64, height: 64, channels: 3 } });
  const jpeg = await image.withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const handOver = (how, buffer) =>
    visit.page.evaluate(
      ([type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(bytes)], "IMG_1.JPG"));
        const event =
          type === "drop"
            ? new DragEvent(type, { dataTransfer: data, bubbles: true })
            : new ClipboardEvent(type, { clipboardData: data, bubbles: true });
        document.body.dispatchEvent(event);
      },
      [how, [...buffer]],
    );
  await handOver("drop", jpeg);
  await visit.page.locator("#overview", { hasText: "on 9 qubits" }).waitFor();
  const red = await visit.pixels("The original picture");
  assert.ok(red[7] > 240 && red[56] < 15, `top right is ${red[7]} and bottom left ${red[56]}`);

  await handOver("paste", await greyImage(pattern(8)).png().toBuffer());
  await visit.page.locator("#overview", { hasText: "on 7 qubits" }).waitFor();
  assert.deepEqual(await visit.pixels("The original picture"), pattern(8));
});

test("a drawn stroke comes out of its circuit", async (t) => {
  const visit = await open(t, "#picture=drawn&effort=fast");
  await visit.stroke("#overview .pad svg", [0.25, 0.2], [0.25, 0.8]);
  await visit.page.waitForFunction(() => {
    const context = document.querySelector("#overview canvas").getContext("2d");
    const red = (x, y) => context.getImageData(x, y, 1, 1).data[0];
    return red(8, 22) > 200 && red(24, 22) < 30;
  });
  await visit.assertNoBanner();
});
