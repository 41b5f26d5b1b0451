// Scenes, and changes to them, from any source of JSON-like values: a file's text or a JavaScript object.
// All are held to the rules of a scene file.
#pragma once

#include <string_view>

#include <carom/scene.hpp>

namespace carom {

/// An object is Object, then a Key before each value, then End. A list is List, its values, and End.
struct Token {
  enum class Kind { Null, Boolean, Number, Text, Key, Object, List, End, Other };
  Kind kind = Kind::Null;
  double number = 0;      ///< of a Number; 0 or 1 for a Boolean; a List's length if it is known
  std::string_view text;  ///< of a Text or Key; the name of an Other's type
};

class TokenSink {
 public:
  virtual void take(const Token& token) = 0;
  /// Where the next token would go, as "balls[3].x".
  [[nodiscard]] virtual std::string path() const = 0;

 protected:
  ~TokenSink() = default;
};

class TokenSource {
 public:
  virtual void feed(TokenSink& sink) const = 0;

 protected:
  ~TokenSource() = default;
};

/// Throws Error if a scene's text cannot be so long.
void checkSceneSize(std::size_t bytes);

Scene readScene(const TokenSource& source);

// An update changes only the fields that it names. A call that throws has changed nothing.
void updateSettings(Scene& scene, const TokenSource& changes);
BallId addBall(Scene& scene, const TokenSource& ball);
BallId addBalls(Scene& scene, const TokenSource& balls);
void updateBall(Scene& scene, BallId id, const TokenSource& changes);
WallId addWall(Scene& scene, const TokenSource& wall);
void updateWall(Scene& scene, WallId id, const TokenSource& changes);

}  // namespace carom
