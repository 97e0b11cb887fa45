//! The VGA, EGA and Hercules display adapters.
