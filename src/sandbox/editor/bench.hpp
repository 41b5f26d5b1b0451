// The state behind an Editor, and what pointers do to it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <carom/sandbox/editor.hpp>

#include "sandbox/editor/changes.hpp"
#include "sandbox/stage.hpp"

namespace carom::sandbox {

class Editor::Bench final : public Mode {
 public:
  /// Tells which edits in a row are one change.
  struct Run {
    enum class Field { Ball, Color, Label, Wall, Settings, Text, Nudge };
    Field field = Field::Ball;
    std::uint32_t id = 0;

    friend bool operator==(Run, Run) = default;
  };

  explicit Bench(Stage& owner);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench();

  /// Makes `edit` a change that can be undone. If it throws, it must have changed nothing.
  template <class Edit>
  void change(std::optional<Run> continues, Edit edit) {
    prepare();
    std::optional<Draft> before;
    if (!continues || continues != run || world.time() != stage.start.world.time()) before = draft();
    edit();
    if (before) changes.remember(std::move(*before));
    run = continues;
    publish();
  }
  /// Ends whatever pointers and keys are doing.
  void prepare();
  [[nodiscard]] Draft draft() const;
  /// Puts back a draft from another moment.
  void adopt(Draft draft);

  [[nodiscard]] std::optional<Target> selection() const;
  void select(std::optional<Target> target);
  /// These select what they add. They are edits, not whole changes.
  BallId placeBall(const Ball& ball);
  void placeWall(const Wall& wall);
  void erase(Target target);
  void shift(Target target, Vec2 offset);
  /// For a new ball: that of the last one selected, or one that suits the view.
  [[nodiscard]] double usualRadius() const;
  [[nodiscard]] double usualThickness() const {
    return rounded(std::min(3 / stage.camera.scale(), extent(stage.bounds()) / 20));
  }
  /// Cuts the digits that a pixel cannot tell apart, so that a scene file reads well.
  [[nodiscard]] double rounded(double metres) const;
  [[nodiscard]] Vec2 rounded(Vec2 metres) const {
    return withinLimits({rounded(metres.x), rounded(metres.y)});
  }

  [[nodiscard]] bool isOpen() const override { return open; }
  bool down(const Pointer& pointer) override;
  void move(Vec2 position) override;
  void up() override;
  void cancel() override;
  bool act(Action action) override;
  [[nodiscard]] Cursor cursorAt(Vec2 position) const override;
  void draw(Canvas& canvas) const override;
  void loaded() override;

  Stage& stage;
  World& world = stage.world;
  Changes changes;
  std::optional<Run> run;
  std::uint64_t revision = 0;
  EditTool tool = EditTool::Select;
  bool open = false;

 private:
  enum class Part { Whole, Radius, Velocity, From, To, Eraser };

  struct Handle {
    Part part = Part::Whole;
    Vec2 position;  ///< m
    Vec2 value;     ///< m; the point that it stands for, which may be too cramped to touch
  };

  /// One press, from down to up.
  struct Stroke {
    Draft before;
    Part part = Part::Whole;
    PointerKind kind = PointerKind::Mouse;
    Vec2 start;  ///< pixels
    Vec2 last;
    Vec2 offset;  ///< m, from the pointer to the point held
    bool moved = false;
    bool created = false;
    bool changed = false;
  };

  void publish();
  [[nodiscard]] std::vector<Handle> handles() const;
  [[nodiscard]] std::optional<Handle> handleAt(Vec2 position, PointerKind kind) const;
  [[nodiscard]] std::optional<Target> targetAt(Vec2 position, PointerKind kind) const;
  [[nodiscard]] Vec2 anchorOf(Target target) const;
  [[nodiscard]] Vec2 snappedEnd(Vec2 point, std::optional<WallId> drawn) const;
  [[nodiscard]] double fitted(double radius) const;
  void eraseAlong(Stroke& stroke, Vec2 position);
  void reshape(Target target, Part part, Vec2 point);

  std::optional<Target> selection_;
  std::optional<Stroke> stroke_;
  std::optional<double> lastRadius_;
};

}  // namespace carom::sandbox
