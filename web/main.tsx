import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/figures.css";

import { render } from "preact";
import { anchorScrolling } from "./app/anchoring.ts";
import { acceptDrops } from "./app/drop.ts";
import { reportUncaught } from "./app/failures.ts";
import { script } from "./app/fetching.ts";
import { follow } from "./app/follow.ts";
import { Footer, Intro, Masthead } from "./app/frame.tsx";
import { started } from "./app/started.ts";
import { Overview } from "./picture/overview.tsx";
import { Picker } from "./picture/picker.tsx";
import { Banner } from "./ui/banner.tsx";

const loadSections = script(() => import("./sections.ts"));
const sections = follow(() => started.value || undefined, loadSections);

const ToCome = () => <div class="to-come" />;

function Page() {
  const {
    Encode = ToCome,
    Compile = ToCome,
    Data = ToCome,
    Classify = ToCome,
    OnDevice = ToCome,
    Stored,
  } = sections.value ?? {};
  return (
    <>
      <Masthead />
      <main>
        <Intro />
        {/* The picker stays in view for as long as the figures are about its picture. */}
        <div>
          <Picker />
          <Overview />
          <Encode />
          <Compile />
        </div>
        <Data />
        <Classify />
        <OnDevice />
      </main>
      <Footer>{Stored && <Stored />}</Footer>
      <Banner />
    </>
  );
}

reportUncaught();
anchorScrolling();
acceptDrops(async (...dropped) => (await loadSections()).openDropped(...dropped));
render(<Page />, document.body);
