/** The top and the bottom of the page. */
import type { ComponentChildren } from "preact";
import { eraseEverything } from "../stored/database.ts";
import { Button } from "../ui/controls.tsx";
import { goTo, sections } from "../ui/layout.tsx";
import { settings } from "./settings.ts";
import { theme } from "./theme.ts";

export function Masthead() {
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <header class="masthead">
      <span class="brand">
        <svg viewBox="0 0 4 4" aria-hidden="true">
          <path d="M0 0h3v3h1v1H2V3H0zM1 1v1h1V1z" />
        </svg>
        qixel
      </span>
      <nav aria-label="Sections">
        {Object.entries(sections).map(([id, title]) => (
          <Button key={id} kind="quiet" onClick={() => goTo(id)}>
            {title}
          </Button>
        ))}
      </nav>
      <Button
        kind="quiet"
        icon="theme"
        label={`Use the ${other} theme`}
        onClick={() => (settings.theme.value = other)}
      />
    </header>
  );
}

export function Intro() {
  return (
    <div class="intro">
      <h1>How to load a picture into a quantum computer</h1>
      <p>
        Before a quantum computer can learn from a picture, a circuit has to write it into qubits.
        qixel finds a short one in a moment, right here in your browser. Pick a picture, or draw
        your own.
      </p>
    </div>
  );
}

async function erase(): Promise<void> {
  if (!confirm("Erase all the pictures, data sets, circuits and models stored in this browser?"))
    return;
  await eraseEverything();
}

export function Footer({ children }: { children: ComponentChildren }) {
  return (
    <footer class="note">
      {children}
      <div>
        <h2>Yours stays yours</h2>
        <p>
          Pictures never leave this device. Your files and your work are kept in this browser until
          you delete them. The address holds only settings: share it to share a view.
        </p>
        {!ONE_FILE && (
          <a href="qixel.html" download="qixel.html">
            Save this page as one offline file
          </a>
        )}
        <Button onClick={erase}>Erase what is stored</Button>
      </div>
      <div>
        <h2>Method</h2>
        <p>
          After “Typical Machine Learning Datasets as Low-Depth Quantum Circuits” by F. Kiwit, B.
          Jobst, A. Luckow, F. Pollmann and C. Riofrío, and their PennyLane demo. The page runs
          qixel’s C++ core as WebAssembly. qixel is under the Apache License 2.0.
        </p>
      </div>
      <div>
        <h2>Credits</h2>
        <p>
          MNIST by Y. LeCun, C. Cortes and C. Burges. Fashion-MNIST by Zalando Research (MIT
          licence). Photos from scikit-image, public domain or CC0: Eileen Collins by NASA, cat by
          Stefan van der Walt, coffee by Rachel Michetti, rocket by SpaceX.
        </p>
        {ONE_FILE ? (
          <p>The licences are in this file’s source.</p>
        ) : (
          <a href="licences.txt">Licences</a>
        )}
      </div>
    </footer>
  );
}
