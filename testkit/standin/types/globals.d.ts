/** The globals that page/boot.mjs sets, typed by the code that makes them, and the names of its classes. */

declare const game: typeof import("../page/boot.mjs").game;
declare const ui: typeof import("../page/boot.mjs").ui;
declare const foundry: typeof import("../page/boot.mjs").foundry;
declare const canvas: typeof import("../page/board.mjs").canvas;
declare const Hooks: typeof import("../page/hooks.mjs").Hooks;
declare const CONST: typeof import("../page/config.mjs").CONST;

type Actor = import("../page/actors.mjs").Actor;
type User = import("../page/actors.mjs").User;
type Scene = import("../page/scenes.mjs").Scene;
type TokenDocument = import("../page/scenes.mjs").TokenDocument;
type Token = import("../page/token.mjs").Token;

/** An object from the server or a module. Its keys are checked at run time, by schema.py or `checkOptions`. */
type Json = Record<string, any>;
type WriteAction = "create" | "update" | "delete";
type Position = { x: number; y: number };
