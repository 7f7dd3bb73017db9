import { setUpAnswers } from "./answers/dialog.js";
import { setUpExercises } from "./exercises/exercise.js";
import { setUpExplorers } from "./explorers/explorer.js";
import { setUpCarryingOn } from "./pages/carrying_on.js";
import { setUpHolding } from "./pages/holding.js";
import { setUpLinks } from "./pages/links.js";
import { setUpOutline } from "./pages/outline.js";
import { setUpSearch } from "./pages/search.js";
import { setUpProgress } from "./progress.js";
import { setUpQuestions } from "./questions.js";
import { setUpSharing } from "./sharing.js";
import { setUpSheets } from "./sheets.js";
import { setUpWideParts } from "./wide.js";

setUpExplorers();
setUpQuestions();
setUpExercises();
setUpProgress();
setUpAnswers();
setUpSharing();
setUpSheets();
setUpWideParts();
setUpHolding();
setUpOutline();
setUpCarryingOn();
setUpSearch();
setUpLinks(); // last, when the page has its height
