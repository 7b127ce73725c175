/** The types that give a component the props of an element of the page, and the names that those can be. */
import { oneOf } from "../support/proof";

const HOST_TYPES = /^(?:\w*(?:HTML|SVG|DOM|Aria|Ref)Attributes|(?:Detailed)?HTMLProps|SVGProps)$/;
const OF_A_TAG = /^ComponentProps(?:With(?:out)?Ref)?$/;
const HANDLER =
  /^on(?:Copy|Cut|Paste|Composition|Focus|Blur|Change|Before|Input|Reset|Submit|Invalid|Load|Error|Key|Abort|CanPlay|Duration|Emptied|Encrypted|Ended|Pause|Play|Progress|Rate|Resize|Seek|Stalled|Suspend|Time|Volume|Waiting|AuxClick|Click|ContextMenu|DoubleClick|Drag|Drop|Mouse|Select|Touch|Pointer|Got|Lost|Scroll|Wheel|Animation|Transition|Toggle|Cancel|Close)/;
const isAttribute = oneOf(`about abbr accept acceptCharset accessKey action align allow allowFullScreen alt as async
  autoCapitalize autoComplete autoCorrect autoFocus autoPlay autoSave border capture cellPadding cellSpacing charSet checked
  children cite className color cols colSpan content contentEditable contextMenu controls coords crossOrigin
  dangerouslySetInnerHTML data datatype dateTime decoding default defaultChecked defaultValue defer dir dirName disabled
  download draggable encType enterKeyHint fetchPriority form formAction formEncType formMethod formNoValidate formTarget
  frame headers height hidden high href hrefLang htmlFor id inert inlist inputMode integrity is itemID itemProp itemRef
  itemScope itemType key kind label lang list loading loop low max maxLength media method min minLength multiple muted name
  nonce noValidate open optimum part pattern ping placeholder playsInline popover poster prefix preload property
  radioGroup readOnly ref referrerPolicy rel required resource results rev reversed role rows rowSpan rules sandbox scope
  security selected shape size sizes slot span spellCheck src srcDoc srcLang srcSet start step style summary tabIndex
  target title translate type typeof unselectable useMap value vocab width wrap`);

/** @param tag whether its type argument is the name of a tag, and no component */
export function hostLacks(type: string, member: string, tag: boolean): boolean {
  const isHost = (HOST_TYPES.test(type) && !type.includes("SVG")) || (tag && OF_A_TAG.test(type));
  return isHost && !isAttribute(member) && !HANDLER.test(member) && !member.includes("-");
}
