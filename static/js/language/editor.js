// The language tools in the editor: a draft of the link, a card for a word, and highlighted names.

import "./draft.js";
import "./word.js";
import "./names.js";
