//! What words can mean, apart from objects.

named! {
    /// A way to go. `Any` matches every motion, and marks a room that nobody can stay in.
    Motion {
        Any = 1, Road = 2, Enter = 3, Upstream = 4, Downstream = 5, Forest = 6, Forward = 7,
        Back = 8, Valley = 9, Stairs = 10, Out = 11, Building = 12, Gully = 13, Stream = 14,
        Rock = 15, Bed = 16, Crawl = 17, Cobbles = 18, In = 19, Surface = 20, Stay = 21, Dark = 22,
        Passage = 23, Low = 24, Canyon = 25, Awkward = 26, Giant = 27, View = 28, Up = 29,
        Down = 30, Pit = 31, Outdoors = 32, Crack = 33, Steps = 34, Dome = 35, Left = 36,
        Right = 37, Hall = 38, Jump = 39, Barren = 40, Over = 41, Across = 42, East = 43, West = 44,
        North = 45, South = 46, Northeast = 47, Southeast = 48, Southwest = 49, Northwest = 50,
        Debris = 51, Hole = 52, Wall = 53, Broken = 54, Y2 = 55, Climb = 56, Look = 57, Floor = 58,
        Room = 59, Slit = 60, Slab = 61, Xyzzy = 62, Depression = 63, Entrance = 64, Plugh = 65,
        Secret = 66, Cave = 67, Cross = 69, Bedquilt = 70, Plover = 71, Oriental = 72, Cavern = 73,
        Shell = 74, Reservoir = 75, Office = 76, Fork = 77,
    }
}

impl Motion {
    /// Whether it is a way to face, and not the name of a place.
    pub fn is_direction(self) -> bool {
        use Motion::*;
        (East..=Northwest).contains(&self)
            || matches!(
                self,
                Up | Down | In | Out | Left | Right | Forward | Back | Upstream | Downstream
            )
    }
}

named! {
    /// Something to do. Only some databases have a word for `Resume`.
    Verb {
        Take = 1, Drop = 2, Say = 3, Unlock = 4, Nothing = 5, Lock = 6, On = 7, Off = 8, Wave = 9,
        Calm = 10, Walk = 11, Attack = 12, Pour = 13, Eat = 14, Drink = 15, Rub = 16, Throw = 17,
        Quit = 18, Find = 19, Inventory = 20, Feed = 21, Fill = 22, Blast = 23, Score = 24,
        Chant = 25, Brief = 26, Read = 27, Break = 28, Wake = 29, Suspend = 30, Hours = 31,
        Resume = 32,
    }
}
