"""Which keysym a key gives under which modifiers, by XKB's rules or the core protocol's."""

import struct
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from Xlib import X
from Xlib.keysymdef import miscellany

from xpygames.xt.events import XKB_GROUP_MASK, XKB_GROUP_SHIFT
from xpygames.xt.input import keysyms
from xpygames.xt.input.keysyms import NO_SYMBOL, VOID_SYMBOL

_CLAMP_GROUP, _REDIRECT_GROUP = 0x40, 0x80

_ASCII_END = 0x80
_LATIN_LETTERS = range(ord("a"), ord("z") + 1)
# The letters of a US keyboard, by the keycodes that X gives to the keys of a PC.
_LETTER_AT = {
    keycode: ord(letter)
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for keycode, letter in enumerate(row, first)
}


class Keymap:
    """From a keycode and the modifiers that are down to a keysym."""

    group_mask = XKB_GROUP_MASK
    """The bits of a state that choose the group."""

    def __init__(self, symbols: dict[int, Sequence[int]], modifiers: dict[int, int]) -> None:
        self._symbols = symbols
        self._modifiers = modifiers
        self._masks: dict[int, int] = {}

    def translate(self, keycode: int, state: int) -> tuple[int, int]:
        """The keysym, and the mask of the modifiers that take part in choosing it."""
        raise NotImplementedError

    def lookup(self, keycode: int, state: int) -> int:
        """The keysym that XLookupString gives."""
        keysym, used = self.translate(keycode, state)
        if state & X.ControlMask and keysym >= _ASCII_END:
            # Ctrl-A stays Ctrl-A while the Russian half of a "us,ru" layout is active.
            others = (self.translate(keycode, other) for other in self._in_each_group(state))
            in_ascii = (found for found in others if NO_SYMBOL < found[0] < _ASCII_END)
            keysym, used = next(in_ascii, (keysym, used))
        return keysyms.upper(keysym) if state & ~used & X.LockMask else keysym

    def translate_as_latin(self, keycode: int, state: int) -> tuple[int, int]:
        """Like translate(), for the Latin letter that a key stands for in another script.

        That is its letter in the first Latin group, or without one, on a US keyboard.
        In a Latin group, keys stand for nothing but themselves.
        """
        groups = self._latin_groups
        if state & self.group_mask in groups:
            return NO_SYMBOL, 0
        letter = self.translate(keycode, groups[0])[0] if groups else _LETTER_AT.get(keycode, 0)
        if letter not in _LATIN_LETTERS:
            return NO_SYMBOL, 0
        is_capital = bool(state & X.ShiftMask) != bool(state & X.LockMask)
        return keysyms.upper(letter) if is_capital else letter, X.ShiftMask | X.LockMask

    @cached_property
    def _latin_groups(self) -> list[int]:
        """The groups, as bits of a state, that have most of the Latin letters.

        To test one key for ASCII would not do: the Greek layout has a semicolon in the place of Q.
        """

        def is_latin(group: int) -> bool:
            plain = {self.translate(keycode, group)[0] for keycode in self._symbols}
            return 2 * len(plain.intersection(_LATIN_LETTERS)) > len(_LATIN_LETTERS)

        return list(filter(is_latin, self._in_each_group(0)))

    def _in_each_group(self, state: int) -> list[int]:
        return [state & ~XKB_GROUP_MASK | group << XKB_GROUP_SHIFT for group in range(4)]

    def is_modifier(self, keycode: int) -> bool:
        return keycode in self._modifiers

    def mask_of(self, keysym: int) -> int:
        """The modifier bits that a key with this keysym sets."""
        if keysym not in self._masks:
            self._masks[keysym] = 0
            for keycode, bits in self._modifiers.items():
                if keysym in self._symbols.get(keycode, ()):
                    self._masks[keysym] |= bits
        return self._masks[keysym]


class _KeyType(NamedTuple):
    """XKB's rule for which of a key's keysyms, or levels, the modifiers in `mask` choose."""

    mask: int
    levels: dict[int, tuple[int, int]]
    """For each state, its level and the modifiers that stay unused."""


class XkbKeymap(Keymap):
    """The keymap of a server that has the XKB extension."""

    def __init__(self, reply: bytes) -> None:
        """`reply` is the server's reply to `packed.xkb_get_map`, less its first 8 bytes."""
        super().__init__({}, {})
        type_count, first_key, key_count, modifier_count = reply[7], reply[9], reply[12], reply[25]
        at = 32
        types = []
        for _ in range(type_count):
            mask, count, has_preserve = struct.unpack_from("=B4xBBx", reply, at)
            entries, preserves = at + 8, at + 8 + 8 * count
            levels: dict[int, tuple[int, int]] = {}
            for i in range(count):
                active, state, level = struct.unpack_from("=BBB", reply, entries + 8 * i)
                if active:
                    levels.setdefault(state, (level, has_preserve and reply[preserves + 4 * i]))
            types.append(_KeyType(mask, levels))
            at = preserves + 4 * count * has_preserve
        self._keys: dict[int, tuple[list[_KeyType], int, int]] = {}
        for keycode in range(first_key, first_key + key_count):
            *indexes, groups, width, count = struct.unpack_from("=6BH", reply, at)
            self._keys[keycode] = [types[i] for i in indexes[: groups & 0xF]], groups, width
            self._symbols[keycode] = struct.unpack_from(f"={count}I", reply, at + 8)
            at += 8 + 4 * count
        self._modifiers.update(struct.iter_unpack("=BB", reply[at : at + 2 * modifier_count]))

    def translate(self, keycode: int, state: int) -> tuple[int, int]:
        types, groups, width = self._keys.get(keycode, ([], 0, 0))
        if not types:
            return NO_SYMBOL, 0
        group = state >> XKB_GROUP_SHIFT & 3
        if group >= len(types):
            if groups & _CLAMP_GROUP:
                group = len(types) - 1
            elif groups & _REDIRECT_GROUP:
                group = groups >> 4 & 3 if groups >> 4 & 3 < len(types) else 0
            else:
                group %= len(types)
        mask, levels = types[group]
        level, unused = levels.get(state & mask, (0, 0))
        return self._symbols[keycode][group * width + level], mask & ~unused


class CoreKeymap(Keymap):
    """The keymap of a server without XKB."""

    def __init__(
        self, first_key: int, rows: Sequence[Sequence[int]], modifier_keys: Sequence[Sequence[int]]
    ) -> None:
        super().__init__(dict(enumerate(rows, first_key)), {})
        for bit, keycodes in enumerate(modifier_keys):
            for keycode in filter(None, keycodes):
                self._modifiers[keycode] = self._modifiers.get(keycode, 0) | 1 << bit
        self.group_mask = self._mode_switch = self.mask_of(miscellany.XK_Mode_switch)
        self._num_lock = self.mask_of(miscellany.XK_Num_Lock)
        self._caps_lock = self.mask_of(miscellany.XK_Caps_Lock) & X.LockMask
        self._shift_lock = self.mask_of(miscellany.XK_Shift_Lock) & X.LockMask & ~self._caps_lock

    def translate(self, keycode: int, state: int) -> tuple[int, int]:
        row = [*self._symbols.get(keycode, ()), *[NO_SYMBOL] * 4]
        plain, shifted = row[2:4] if state & self._mode_switch and any(row[2:]) else row[:2]
        if shifted == NO_SYMBOL:
            plain, shifted = keysyms.lower(plain), keysyms.upper(plain)
        is_shifted = state & (X.ShiftMask | self._shift_lock)
        if state & self._num_lock and keysyms.is_keypad(shifted):
            keysym = plain if is_shifted else shifted
        else:
            keysym = shifted if is_shifted else plain
            if state & self._caps_lock:
                keysym = keysyms.upper(keysym)
        used = X.ShiftMask | X.LockMask | self._mode_switch | self._num_lock
        return NO_SYMBOL if keysym == VOID_SYMBOL else keysym, used

    def lookup(self, keycode: int, state: int) -> int:
        """Without XKB, Lock gives capitals whichever key sets it."""
        keysym = super().lookup(keycode, state)
        return keysyms.upper(keysym) if state & X.LockMask else keysym

    def _in_each_group(self, state: int) -> list[int]:
        return [state & ~self._mode_switch, state | self._mode_switch]
