"""The server's documents, by UUID: who may write what, and what a write changes."""

import re
import secrets
from collections.abc import Iterable
from copy import deepcopy

from testkit.json_types import JsonObject

from .merge import difference, expand, merge
from .sanitise import sanitise
from .schema import RefusedError, check_fields, complete
from .world import WorldSetup


def kind_of(uuid: str) -> str:
    return uuid.split(".")[-2]


def parent_of(uuid: str) -> str:
    return ".".join(uuid.split(".")[:-2])


def cleaned(kind: str, data: JsonObject) -> JsonObject:
    if kind == "ChatMessage":
        return data | {"content": sanitise(data["content"])}
    if kind == "JournalEntry":
        pages = [merge(page, {"text": {"content": sanitise(page["text"]["content"])}}) for page in data["pages"]]
        return data | {"pages": pages}
    if kind == "Token":
        return data | {"x": round(data["x"]), "y": round(data["y"]), "rotation": data["rotation"] % 360}
    return data


class Database:
    """A world's documents and settings, as its server holds them."""

    def __init__(self, world: WorldSetup) -> None:
        self.documents = deepcopy(world.documents)
        self.settings = deepcopy(world.settings)

    def read(self, uuid: str) -> JsonObject:
        """Return a document's data. An unlinked token's actor is its base actor with the token's delta over it."""
        if kind_of(uuid) == "Actor" and parent_of(uuid):
            return self.actor_of(parent_of(uuid))
        if uuid not in self.documents:
            raise RefusedError(f"{uuid} does not exist")
        return self.documents[uuid]

    def actor_of(self, token_uuid: str) -> JsonObject:
        token = self.read(token_uuid)
        base = self.read(f"Actor.{token['actorId']}")
        return base if token["actorLink"] else merge(base, token["delta"])

    def all(self, kind: str) -> dict[str, JsonObject]:
        return {uuid: data for uuid, data in self.documents.items() if kind_of(uuid) == kind}

    def set_setting(self, user: str, key: str, value: object) -> None:
        self._require(self.is_gm(user), user, f"set {key}")
        self.settings[key] = value

    def write(
        self,
        user: str,
        action: str,
        kind: str,
        parent: str | None,
        entries: Iterable[JsonObject],
        keep_id: bool = False,
    ) -> list[JsonObject]:
        """Apply all of a request or none of it, and return what to tell the clients."""
        prefix = f"{parent}.{kind}." if parent else f"{kind}."
        if parent:
            self.read(parent)
        if action == "create":
            changes = [self._create(user, kind, prefix, expand(entry), keep_id) for entry in entries]
        elif action == "update":
            changes = [self._update(user, kind, prefix + entry["_id"], expand(entry)) for entry in entries]
        else:
            changes = [self._delete(user, prefix + entry["_id"]) for entry in entries]
        changes = [change for change in changes if change]
        for change in changes:
            if action == "delete":
                self.documents = {k: v for k, v in self.documents.items() if not k.startswith(change["uuid"])}
            else:
                self.documents[change["stored"]] = change["data"]
        return changes

    def _create(self, user: str, kind: str, prefix: str, data: JsonObject, keep_id: bool) -> JsonObject:
        id = (keep_id and data.get("_id")) or secrets.token_hex(8)
        if not re.fullmatch("[A-Za-z0-9]{16}", id):
            raise RefusedError(f"The id {id} is not 16 letters and digits")
        if prefix + id in self.documents:
            raise RefusedError(f"The id {id} already exists")
        author = {"author": user} if kind == "ChatMessage" else {}
        if kind == "Scene" and not any(scene["active"] for scene in self.all(kind).values()):
            data = data | {"active": True}
        data = cleaned(kind, complete(kind, author | data | {"_id": id}))
        self._require(self.is_gm(user) or data.get("author") == user, user, f"create a {kind}")
        return {"uuid": prefix + id, "stored": prefix + id, "data": data}

    def _update(self, user: str, kind: str, uuid: str, changes: JsonObject) -> JsonObject:
        check_fields(kind, changes)
        old = self.read(uuid)
        reserved = changes.keys() & {"hidden", "ownership", "role", "author"}
        ends_turn = kind == "Combat" and changes.keys() <= {"_id", "round", "turn"}
        self._require(
            self.is_gm(user) or ends_turn or (self._owns(user, uuid) and not reserved), user, f"update {uuid}"
        )
        stored = uuid
        if kind == "Actor" and parent_of(uuid):
            stored = parent_of(uuid)
            data = merge(self.documents[stored], {"delta": {key: changes[key] for key in changes if key != "_id"}})
            new = merge(self.documents[f"Actor.{old['_id']}"], data["delta"])
        else:
            data = new = cleaned(kind, merge(old, changes))
        changed = difference(old, new)
        return changed and {"uuid": uuid, "stored": stored, "data": data, "changed": changed | {"_id": old["_id"]}}

    def _delete(self, user: str, uuid: str) -> JsonObject:
        author = self.read(uuid).get("author")
        self._require(self.is_gm(user) or author == user, user, f"delete {uuid}")
        return {"uuid": uuid}

    def is_gm(self, user: str) -> bool:
        role: int = self.documents[f"User.{user}"]["role"]
        return role >= 3

    def _owns(self, user: str, uuid: str) -> bool:
        data = self.read(uuid)
        if data.get("actorId") and kind_of(uuid) == "Token":
            data = self.actor_of(uuid)
        ownership = data.get("ownership", {})
        return user in (data["_id"], data.get("author")) or ownership.get(user, ownership.get("default")) == 3

    def _require(self, allowed: bool, user: str, deed: str) -> None:
        if not allowed:
            raise RefusedError(f"User {self.documents[f'User.{user}']['name']} lacks permission to {deed}")
