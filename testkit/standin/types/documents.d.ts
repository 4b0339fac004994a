/** The fields of schema.py, which `Document.define` adds to each class at run time. */
export {};

declare module "../page/store.mjs" {
  interface Document { readonly _id: string; readonly flags: Json }
}

declare module "../page/actors.mjs" {
  interface User { readonly name: string; readonly role: number }
  interface Item { readonly name: string; readonly type: string; readonly system: Json }
  interface Actor {
    readonly name: string;
    readonly type: string;
    readonly system: Json;
    readonly ownership: Record<string, number>;
  }
}

declare module "../page/scenes.mjs" {
  interface Scene { readonly name: string; readonly active: boolean; readonly width: number; readonly height: number }
  interface Wall { readonly c: number[]; readonly door: number }
  interface TokenDocument {
    readonly name: string;
    readonly actorId: string | null;
    readonly actorLink: boolean;
    readonly width: number;
    readonly height: number;
    readonly hidden: boolean;
    readonly disposition: number;
  }
}

declare module "../page/combats.mjs" {
  interface Combat { readonly active: boolean; readonly round: number; readonly turn: number | null }
  interface Combatant {
    readonly tokenId: string;
    readonly sceneId: string;
    readonly initiative: number | null;
    readonly hidden: boolean;
  }
}

declare module "../page/chat.mjs" {
  interface ChatMessage { readonly content: string; readonly speaker: { alias?: string } }
}
